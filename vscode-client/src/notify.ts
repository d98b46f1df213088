import * as vscode from "vscode";

/** Shows a message with a button for each command, and does not wait for the answer. */
export function offer(
  level: "info" | "error",
  message: string,
  ...buttons: vscode.Command[]
): void {
  const { showErrorMessage, showInformationMessage } = vscode.window;
  const show = level === "error" ? showErrorMessage : showInformationMessage;
  void show(message, ...buttons).then(
    (chosen) =>
      chosen &&
      vscode.commands.executeCommand(chosen.command, ...((chosen.arguments ?? []) as unknown[])),
  );
}

export function showLog(): vscode.Command {
  return { title: vscode.l10n.t("Show Log"), command: "gojun.showLog" };
}
