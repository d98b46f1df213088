import * as vscode from "vscode";
import manifest from "../package.json";

const SERVER_KEYS = Object.keys(manifest.contributes.configuration.properties)
  .map((name) => name.replace("gojun.", ""))
  .filter((key) => key !== "path");

/** The settings that the user has set. The rest are null, which the server takes as unset. */
export function chosenSettings(scope?: vscode.Uri): Record<string, unknown> {
  const configuration = vscode.workspace.getConfiguration("gojun", scope);
  const chosen: Record<string, unknown> = {};
  for (const key of SERVER_KEYS) {
    const levels = configuration.inspect(key);
    const set = [levels?.workspaceFolderValue, levels?.workspaceValue, levels?.globalValue];
    chosen[key] = set.find((value) => value !== undefined) ?? null;
  }
  return chosen;
}
