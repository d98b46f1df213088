/** The extension's own Python environment, made from the wheel in the .vsix. No user interface. */

import { spawn } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import path from "node:path";
import { createInterface } from "node:readline";

const WINDOWS = process.platform === "win32";
export const EXECUTABLE = WINDOWS ? "gojun.exe" : "gojun";
const SCRIPTS = WINDOWS ? "Scripts" : "bin";

/** The minor versions of Python 3 that fugashi and ONNX Runtime have wheels for. */
export const PYTHONS = { oldest: 11, newest: 14 };

/** Written last, so a folder without it is an unfinished install. Holds the wheel's digest. */
const STAMP = "wheel.sha256";
const FOLDER = /^server-v1-(\d+)$/;
const DAY = 24 * 60 * 60 * 1000;

type Command = readonly [program: string, ...args: string[]];

export interface Job {
  /** Where to look for uv and Python. */
  searchPath: string[];
  signal: AbortSignal;
  onLine: (line: string) => void;
}

export class NoInstaller extends Error {}

/** Each install gets a new folder, so that it disturbs no other window's server or install. */
export class Environment {
  private readonly storage: string;
  private readonly wheelFolder: string;

  constructor(storage: string, wheelFolder: string) {
    this.storage = storage;
    this.wheelFolder = wheelFolder;
  }

  get executable(): string | undefined {
    const current = this.current();
    return current && path.join(current.path, SCRIPTS, EXECUTABLE);
  }

  /** Whether it was made from another wheel than this extension has. */
  get isOutdated(): boolean {
    const current = this.current();
    return current !== undefined && stampOf(current.path) !== stampOf(this.wheelFolder);
  }

  async install(job: Job): Promise<void> {
    mkdirSync(this.storage, { recursive: true });
    const folder = path.join(this.storage, `server-v1-${Date.now()}`);
    try {
      for (const step of await this.steps(folder, job)) await this.run(step, job);
      writeFileSync(path.join(folder, STAMP), stampOf(this.wheelFolder));
    } catch (error) {
      await remove(folder);
      throw error;
    }
  }

  /** Removes replaced and abandoned installs, after a day in which other windows may need them. */
  async prune(): Promise<void> {
    const current = this.current();
    for (const { path, made } of this.folders()) {
      const since = Math.max(made, current?.made ?? 0);
      if (path !== current?.path && Date.now() - since > DAY) await remove(path);
    }
  }

  private async steps(folder: string, job: Job): Promise<Command[]> {
    const [name = ""] = readdirSync(this.wheelFolder).filter((each) => each.endsWith(".whl"));
    const wheel = path.join(this.wheelFolder, name);
    const python = path.join(folder, SCRIPTS, WINDOWS ? "python.exe" : "python");
    const { oldest, newest } = PYTHONS;
    if (await this.works(["uv", "--version"], job)) {
      const versions = `>=3.${oldest},<3.${newest + 1}`;
      return [
        ["uv", "venv", "--no-project", "--python", versions, folder],
        ["uv", "pip", "install", "--python", python, wheel],
      ];
    }
    const candidates: Command[] = [];
    for (let minor = newest; minor >= oldest; minor--) {
      candidates.push(WINDOWS ? ["py", `-3.${minor}`] : [`python3.${minor}`]);
    }
    candidates.push(["python3"], ["python"]);
    const suits = `import sys, ensurepip; assert (3, ${oldest}) <= sys.version_info[:2] <= (3, ${newest})`;
    for (const base of candidates) {
      if (await this.works([...base, "-I", "-c", suits], job)) {
        return [
          [...base, "-I", "-m", "venv", folder],
          [python, "-I", "-X", "utf8", "-m", "pip", "install", "--no-input", wheel],
        ];
      }
    }
    throw new NoInstaller();
  }

  private async works(command: Command, job: Job): Promise<boolean> {
    try {
      await this.run(command, { ...job, onLine: () => undefined });
      return true;
    } catch {
      job.signal.throwIfAborted();
      return false;
    }
  }

  /** Runs in the storage folder, so that no program or uv.toml of the workspace is picked up. */
  private run([program, ...args]: Command, { searchPath, signal, onLine }: Job): Promise<void> {
    onLine([path.basename(program), ...args].join(" "));
    const child = spawn(program, args, {
      cwd: this.storage,
      env: { ...process.env, PATH: searchPath.join(path.delimiter), NO_COLOR: "1" },
      stdio: ["ignore", "pipe", "pipe"],
      windowsHide: true,
      signal,
    });
    for (const input of [child.stdout, child.stderr]) createInterface({ input }).on("line", onLine);
    return new Promise((resolve, reject) => {
      child.on("error", reject).on("close", (status) => {
        if (status === 0) resolve();
        else reject(new Error(`${program} exited with status ${status}`));
      });
    });
  }

  /** The newest first. */
  private folders(): { path: string; made: number }[] {
    return (existsSync(this.storage) ? readdirSync(this.storage) : [])
      .map((name) => ({
        path: path.join(this.storage, name),
        made: Number(FOLDER.exec(name)?.[1]),
      }))
      .filter(({ made }) => made > 0)
      .sort((a, b) => b.made - a.made);
  }

  private current(): { path: string; made: number } | undefined {
    return this.folders().find((folder) => existsSync(path.join(folder.path, STAMP)));
  }
}

function stampOf(folder: string): string {
  return readFileSync(path.join(folder, STAMP), "utf8");
}

/** Windows cannot remove what is in use. A later `prune` tries again. */
async function remove(folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
}
