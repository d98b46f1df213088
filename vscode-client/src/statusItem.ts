import * as vscode from "vscode";
import { proseEditor } from "./documents";
import { showLog } from "./notify";
import { type Server, whyNotReady } from "./server";

const { t } = vscode.l10n;

/** Shows the active file's findings and the server's state in the status bar. */
export function statusItem(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 99);
  item.name = "gojun";

  const update = () => {
    const editor = proseEditor();
    const { state, device = "" } = server.status;
    if (state === "idle" || (state === "ready" && !editor)) {
      item.hide();
      return;
    }
    const tooltip = new vscode.MarkdownString();
    const sideView = { title: t("Show Sentence"), command: "gojun.showSentence" };
    const restart = { title: t("Restart"), command: "gojun.restart" };
    let links = [showLog(), restart];
    if (editor && state === "ready") {
      const diagnostics = vscode.languages.getDiagnostics(editor.document.uri);
      const count = diagnostics.filter(({ source }) => source === "gojun").length;
      item.text = count ? `$(arrow-swap) gojun ${count}` : "$(check) gojun";
      const lines = [t("Findings in this file: {0}", count), t("Device: {0}", device)];
      tooltip.appendText(lines.join("\n"));
      links = [sideView, { title: t("Fix File"), command: "gojun.fixFile" }, ...links];
    } else {
      const icon = { error: "error", missing: "cloud-download" }[state as string] ?? "loading~spin";
      item.text = `$(${icon}) gojun`;
      tooltip.appendText(whyNotReady(server.status));
      if (state === "missing") links = [{ title: t("Install"), command: "gojun.install" }];
    }
    const markdown = links.map(({ title, command }) => `[${title}](command:${command})`);
    tooltip.appendMarkdown(`\n\n${markdown.join(" · ")}`);
    tooltip.isTrusted = { enabledCommands: links.map(({ command }) => command) };
    item.tooltip = tooltip;
    item.command = links[0];
    item.backgroundColor =
      state === "error" ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
    item.show();
  };

  update();
  return vscode.Disposable.from(
    item,
    server.onDidChangeStatus(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidOpenTextDocument(update), // A change of language reopens the document.
    vscode.languages.onDidChangeDiagnostics(update),
  );
}
