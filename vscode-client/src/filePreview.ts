import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { proseEditor } from "./documents";
import { applyIfFresh } from "./freshFixes";
import { offer } from "./notify";
import { REORDER_FILE } from "./protocol";
import { type Server, whyNotReady } from "./server";

const { t } = vscode.l10n;

interface Preview {
  document: vscode.TextDocument;
  version: number;
  edits: vscode.TextEdit[];
  fixed: string;
}

/** Shows the active file beside its text with every preferred fix, for the user to accept. */
export class FilePreview implements vscode.TextDocumentContentProvider {
  static readonly scheme = "gojun-preview";
  /** By the query of the preview's URI. */
  private readonly previews = new Map<string, Preview>();

  constructor(private readonly server: Server) {}

  provideTextDocumentContent(uri: vscode.Uri): string | undefined {
    return this.previews.get(uri.query)?.fixed;
  }

  async open(): Promise<void> {
    const document = proseEditor()?.document;
    if (!document) {
      offer("info", t("Open a file with Japanese prose first."));
      return;
    }
    this.server.wake();
    if (!this.server.ready) {
      offer("info", whyNotReady(this.server.status));
      return;
    }
    const { uri, version } = document;
    const [action] = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: "gojun" },
      () =>
        vscode.commands.executeCommand<vscode.CodeAction[]>(
          "vscode.executeCodeActionProvider",
          uri,
          new vscode.Range(0, 0, 0, 0),
          REORDER_FILE,
          1, // Resolve it, which gives the edit only if the text is still the same.
        ),
    );
    if (!action) offer("info", t("gojun has no fixes for this file."));
    if (!action?.edit) return;

    const edits = action.edit.get(uri);
    const query = randomUUID();
    this.previews.set(query, { document, version, edits, fixed: textAfter(document, edits) });
    const preview = vscode.Uri.from({ scheme: FilePreview.scheme, path: uri.path, query });
    const title = t("{0} (fixes: {1})", uri.path.replace(/.*\//, ""), edits.length);
    await vscode.commands.executeCommand("vscode.diff", uri, preview, title, { preview: false });
  }

  async accept(uri: vscode.Uri): Promise<void> {
    const { tabGroups } = vscode.window;
    const preview = this.previews.get(uri.query);
    const isPreview = ({ input }: vscode.Tab) =>
      input instanceof vscode.TabInputTextDiff && input.modified.query === uri.query;
    if (preview) {
      await vscode.window.showTextDocument(preview.document);
      await applyIfFresh(preview.document, preview.version, preview.edits);
    }
    const tabs = tabGroups.all.flatMap((group) => group.tabs).filter(isPreview);
    await tabGroups.close(tabs, true);
  }

  forget({ uri }: vscode.TextDocument): void {
    this.previews.delete(uri.query);
  }
}

function textAfter(document: vscode.TextDocument, edits: vscode.TextEdit[]): string {
  const text = document.getText();
  let [result, at] = ["", 0];
  for (const { range, newText } of edits.toSorted((a, b) =>
    a.range.start.compareTo(b.range.start),
  )) {
    result += text.slice(at, document.offsetAt(range.start)) + newText;
    at = document.offsetAt(range.end);
  }
  return result + text.slice(at);
}
