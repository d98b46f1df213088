/** Finds the server. Until a workspace is trusted, nothing that it names or holds is found. */

import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import * as vscode from "vscode";
import { type Environment, EXECUTABLE } from "./environment";

export interface Found {
  executable: string;
  source: "gojun.path" | "own environment" | "PATH";
}

/** Throws if `gojun.path` is set and is no good, so that a mistake there does not go unseen. */
export function findServer(own: Environment): Found | undefined {
  // The manifest restricts this setting: VS Code leaves out an untrusted workspace's value.
  const setting = unquote(vscode.workspace.getConfiguration("gojun").get<string>("path") ?? "");
  if (setting && setting !== "gojun") {
    const executable = fromSetting(setting);
    if (executable) return { executable, source: "gojun.path" };
  }
  if (own.executable && !setting) return { executable: own.executable, source: "own environment" };
  const executable = searchPath()
    .map((folder) => path.join(folder, EXECUTABLE))
    .find(isFile);
  return executable ? { executable, source: "PATH" } : undefined;
}

/** PATH, and the folder of uv and its tools, which a running VS Code may not have on it yet. */
export function searchPath(): string[] {
  const folders = (process.env.PATH ?? "").split(path.delimiter).map(unquote);
  return [...folders, path.join(homedir(), ".local", "bin")].filter(
    (folder) => path.isAbsolute(folder) && existsSync(folder) && isTrusted(folder),
  );
}

/** Nothing if the setting leads into a workspace that is not trusted, or there is none. */
function fromSetting(setting: string): string | undefined {
  const named = setting.replace(/^~(?=[/\\])/, homedir).replace("${workspaceFolder}", ".");
  const root = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  if (!path.isAbsolute(named) && !(root && vscode.workspace.isTrusted)) return undefined;
  const file = path.resolve(root ?? "", named);
  const executable = [file, file + path.extname(EXECUTABLE)].find(isFile);
  if (!executable) {
    throw new Error(vscode.l10n.t("The setting gojun.path names {0}, which is not a file.", file));
  }
  return isTrusted(path.dirname(executable)) ? executable : undefined;
}

function isTrusted(folder: string): boolean {
  const holds = ({ uri }: vscode.WorkspaceFolder) => {
    if (!existsSync(uri.fsPath)) return false;
    const route = path.relative(realpathSync(uri.fsPath), realpathSync(folder));
    return route.split(path.sep)[0] !== ".." && !path.isAbsolute(route);
  };
  return vscode.workspace.isTrusted || !vscode.workspace.workspaceFolders?.some(holds);
}

function isFile(file: string): boolean {
  return existsSync(file) && statSync(file).isFile();
}

/** Explorer's "Copy as path" adds quotes, and so may an entry of PATH on Windows. */
function unquote(text: string): string {
  return text.trim().replace(/^"(.*)"$/, "$1");
}
