import { setTimeout as delay } from "node:timers/promises";
import * as vscode from "vscode";
import { State } from "vscode-languageclient/node";
import { Client } from "./client";
import type { Environment } from "./environment";
import { install, offerInstall } from "./installer";
import { findServer, type Found } from "./locate";
import { offer, showLog } from "./notify";
import { type ServerStatus, STATUS } from "./protocol";

const { t } = vscode.l10n;

/** How long a restart waits for a server that is still starting. */
const PATIENCE_MS = 10_000;

export interface Status extends Omit<ServerStatus, "state"> {
  /** `idle` lasts until Japanese is opened. */
  state: ServerStatus["state"] | "idle" | "missing" | "installing";
}

/** The server's life: finding, installing, starting and stopping it. */
export class Server {
  status: Status = { state: "idle" };
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChangeStatus = this.changes.event;
  private client?: Client;
  private starting: Promise<unknown> = Promise.resolve();
  private restarting = Promise.resolve();
  private installing = false;
  private triedUpdate = false;

  constructor(
    private readonly own: Environment,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** The client, while it can answer requests. It still can after an error in the settings. */
  get ready(): Client | undefined {
    return this.status.state !== "loading" && this.client?.isRunning() ? this.client : undefined;
  }

  /** Starts the server unless that has been tried. */
  wake(): void {
    if (this.status.state === "idle") void this.restart();
  }

  restart(): Promise<void> {
    this.report({ state: "loading" });
    return (this.restarting = this.restarting.then(async () => {
      await this.stop();
      try {
        this.start(findServer(this.own));
      } catch (error) {
        const settings = { command: "workbench.action.openSettings", arguments: ["gojun.path"] };
        const message = error instanceof Error ? error.message : String(error);
        this.fail(message, { title: t("Open Settings"), ...settings });
      }
    }));
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await Promise.race([this.starting, delay(PATIENCE_MS)]);
    this.starting = Promise.resolve();
    // This rejects if the server does not answer, and then ends its process.
    await client?.dispose().catch(() => undefined);
  }

  async install(): Promise<void> {
    if (this.installing) return;
    this.installing = true;
    if (this.status.state === "missing") this.report({ state: "installing" });
    const installed = await install(this.own, this.log);
    this.installing = false;
    if (installed) await this.restart();
    else if (this.status.state === "installing") this.report({ state: "missing" });
  }

  private start(found: Found | undefined): void {
    if (!found) {
      this.log.info("Found no server in gojun.path, the extension's own environment or PATH");
      this.report({ state: this.installing ? "installing" : "missing" });
      if (!this.installing) offerInstall();
      return;
    }
    this.log.info(`Starting ${found.executable} (from ${found.source})`);
    const client = (this.client = new Client(found.executable, this.log));
    client.onNotification(STATUS, (status) => {
      if (client === this.client) this.report(status);
    });
    client.onDidChangeState(({ newState }) => {
      if (client !== this.client) return;
      if (newState === State.Starting) this.report({ state: "loading" });
      else if (newState !== State.Running) void this.checkIfDead(client, found);
    });
    this.starting = client.start().catch(() => undefined);
    if (found.source === "own environment") this.maintain();
  }

  /** After a crash the client passes through "stopped" as it starts the server again. */
  private async checkIfDead(client: Client, { executable, source }: Found): Promise<void> {
    await delay(0);
    const isDead = client.state === State.Stopped || client.state === State.StartFailed;
    if (client !== this.client || !isDead) return;
    this.client = undefined;
    const remedy =
      source === "own environment"
        ? { title: t("Reinstall"), command: "gojun.install" }
        : { title: t("Restart"), command: "gojun.restart" };
    this.fail(t("The checker {0} has stopped. The log says why.", executable), showLog(), remedy);
  }

  /** Whoever installed the server once gets each new extension's, while the old one still runs. */
  private maintain(): void {
    void this.own.prune();
    if (this.own.isOutdated && !this.triedUpdate) {
      this.triedUpdate = true;
      void this.install();
    }
  }

  private fail(message: string, ...buttons: vscode.Command[]): void {
    this.log.error(message);
    this.report({ state: "error", message });
    offer("error", message, ...buttons);
  }

  private report(status: Status): void {
    this.status = status;
    this.changes.fire();
  }
}

/** A line for the user on why the server cannot answer. */
export function whyNotReady({ state, message }: Status): string {
  if (state === "missing") return t("The checker is not installed.");
  if (state === "installing") return t("Installing gojun");
  return state === "error" ? (message ?? "") : t("The checker is starting.");
}
