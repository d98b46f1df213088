// Real VS Code (code-server in Chromium) with gojun.vsix installed, driven as a user drives it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { chromium } from "playwright-core";

const HERE = import.meta.dirname;
const PATIENCE_MS = 30_000;

/** The sentences of tests/samples.py, by name. */
export const samples = Object.fromEntries(
  readFileSync(path.join(HERE, "../../tests/samples.py"), "utf8")
    .matchAll(/^(\w+) = "(.*)"$/gm)
    .map(([, name, text]) => [name, text]),
);

const QUIET = {
  "chat.disableAIFeatures": true,
  "diffEditor.wordWrap": "off",
  "editor.minimap.enabled": false,
  "editor.unicodeHighlight.ambiguousCharacters": false,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export function which(program) {
  return execFileSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" }).trim();
}

export async function until(condition) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${condition}`);
    await delay(200);
  }
}

export class Editor {
  root = mkdtempSync(path.join(tmpdir(), "gojun-vscode-"));
  workspace = path.join(this.root, "原稿");

  /** Writes a file of the workspace, and returns its path. */
  write(name, text, options) {
    const file = path.resolve(this.workspace, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text, options);
    return file;
  }

  read(name) {
    return readFileSync(path.resolve(this.workspace, name), "utf8");
  }

  /** Opens the workspace at `file`. It starts in Restricted Mode unless `trusted`. */
  async start(file, { settings, env, trusted = true, screen, language } = {}) {
    const { root } = this;
    this.write("../data/User/settings.json", JSON.stringify({ ...QUIET, ...settings }));
    const program = which("code-server");
    const folders = ["--user-data-dir", `${root}/data`, "--extensions-dir", `${root}/extensions`];
    env = {
      ...process.env,
      VSCODE_CLI: "1", // Or extensions get a login shell's PATH.
      EXTENSIONS_GALLERY: "{}",
      XDG_CONFIG_HOME: root,
      XDG_DATA_HOME: root,
      ...env,
    };
    const vsix = path.join(HERE, "../gojun.vsix");
    execFileSync(program, [...folders, "--install-extension", vsix], { env });

    const flags = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy"];
    flags.push("--disable-telemetry", "--disable-update-check");
    if (trusted) flags.push("--disable-workspace-trust");
    const stdio = ["ignore", "pipe", "ignore"];
    this.server = spawn(program, [...folders, ...flags], { env, stdio, detached: true });
    const host = await new Promise((resolve, reject) => {
      this.server.on("exit", () => reject(new Error("code-server exited")));
      this.server.stdout.on("data", (text) => {
        const [, address] = /listening on http:\/\/([\d.:]+)/.exec(text) ?? [];
        if (address) resolve(address);
      });
    });

    this.browser = await chromium.launch({
      executablePath: which("chromium"),
      chromiumSandbox: process.getuid() !== 0,
      args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    this.page = await this.browser.newPage({ locale: "en-US", ...screen });
    this.page.setDefaultTimeout(PATIENCE_MS);
    // What a language pack sets. Without one, only extensions speak the language.
    if (language) await this.page.addInitScript(`_VSCODE_NLS_LANGUAGE = "${language}"`);
    const opened = `vscode-remote://${host}${path.join(this.workspace, file)}`;
    const payload = encodeURIComponent(JSON.stringify([["openFile", opened]]));
    const folder = encodeURIComponent(this.workspace);
    await this.page.goto(`http://${host}/?folder=${folder}&payload=${payload}`);
    await this.statusItem.waitFor({ timeout: 4 * PATIENCE_MS });
  }

  async stop() {
    await this.browser?.close();
    if (this.server?.exitCode === null) {
      process.kill(-this.server.pid); // The whole group that `start` began.
      await once(this.server, "exit");
    }
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }

  get statusItem() {
    return this.page.locator('[id="gojun.gojun.status"]');
  }

  get sideView() {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  line(text) {
    return this.page.locator(".editor-instance .view-line", { hasText: text }).first();
  }

  notification(text) {
    return this.page.locator(".notification-toast", { hasText: text });
  }

  /** Waits until the status item counts this many findings. */
  async findings(count) {
    const hasText = new RegExp(`^\\s*gojun${count ? ` ${count}` : ""}\\s*$`);
    const has = this.page.locator(count ? ".codicon-arrow-swap" : ".codicon-check");
    await this.statusItem.filter({ hasText, has }).waitFor();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Runs a command from the palette, which closes if anything takes the focus meanwhile. */
  async command(title) {
    const hasText = new RegExp(`^${title}$`);
    const entry = this.page.locator(".quick-input-list .label-name", { hasText }).first();
    const timeout = 5000;
    const attempt = async () => {
      await this.press("F1");
      await this.page.locator(".quick-input-box input").fill(`>${title}`, { timeout });
      await entry.click({ timeout });
      return true;
    };
    await until(() => attempt().catch(() => false));
  }

  /** Picks another entry of the open quick fixes. The menu takes no clicks until the mouse moves. */
  async pick(title) {
    await until(async () => {
      await this.press("ArrowDown");
      return this.page.locator(".action-widget .focused", { hasText: title }).isVisible();
    });
    await this.press("Enter");
  }

  /** Puts the cursor at the start of the line that holds `text`. */
  async goTo(text) {
    await this.line(text).click({ position: { x: 2, y: 8 } });
  }

  /** Opens the quick fixes of the underline under the cursor, and waits for the first. */
  async quickFixes(title) {
    await this.press("Control+.");
    await this.page.locator(".action-widget .focused", { hasText: title }).waitFor();
  }
}
