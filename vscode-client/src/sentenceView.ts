import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { Content, FromPage, ToPage } from "../webview/messages";
import { proseEditor } from "./documents";
import { applyIfFresh } from "./freshFixes";
import { EXPLAIN, type Explanation } from "./protocol";
import { type Server, whyNotReady } from "./server";

const { t } = vscode.l10n;
const SETTLE_MS = 120;

interface Shown {
  content: Content;
  apply?: () => Promise<void>;
}

/** The side view of the sentence under the cursor. The page in webview/ draws it. */
export class SentenceView implements vscode.WebviewViewProvider {
  static readonly id = "gojun.sentence";

  constructor(
    private readonly server: Server,
    private readonly extensionUri: vscode.Uri,
  ) {}

  resolveWebviewView(view: vscode.WebviewView): void {
    const { webview } = view;
    const folder = vscode.Uri.joinPath(this.extensionUri, "dist", "webview");
    webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [folder] };
    webview.html = page(webview, folder);
    this.server.wake();

    let serial = 0;
    let timer: NodeJS.Timeout | undefined;
    let shown: (Shown & { serial: number }) | undefined;
    const show = async (mine: number) => {
      const next = await this.describe();
      if (mine !== serial) return;
      // The page keeps what it has, and with it the focus, unless there is something new to draw.
      const isSame = JSON.stringify(next.content) === JSON.stringify(shown?.content);
      shown = { ...next, serial: isSame && shown ? shown.serial : mine };
      if (!isSame) await webview.postMessage({ serial: mine, ...next.content } satisfies ToPage);
    };
    const refresh = () => {
      clearTimeout(timer);
      const mine = ++serial;
      if (view.visible) timer = setTimeout(() => void show(mine), SETTLE_MS);
    };

    const listeners = vscode.Disposable.from(
      webview.onDidReceiveMessage(async (message: FromPage) => {
        if (message.type === "loaded") shown = undefined;
        else if (message.serial === shown?.serial) await shown.apply?.();
        refresh();
      }),
      view.onDidChangeVisibility(refresh),
      this.server.onDidChangeStatus(refresh),
      vscode.window.onDidChangeActiveTextEditor(refresh),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor === vscode.window.activeTextEditor) refresh();
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document === proseEditor()?.document) refresh();
      }),
      vscode.languages.onDidChangeDiagnostics(refresh),
    );
    view.onDidDispose(() => {
      clearTimeout(timer);
      serial++;
      listeners.dispose();
    });
  }

  private async describe(): Promise<Shown> {
    const { status } = this.server;
    const hint = note(
      status.message ?? t("Put the cursor in a Japanese sentence to see how it is built."),
    );
    const [editor, client] = [proseEditor(), this.server.ready];
    if (!client) return note(whyNotReady(status));
    if (!editor) return hint;
    const { document, selection } = editor;
    const at = client.code2ProtocolConverter.asTextDocumentPositionParams(
      document,
      selection.active,
    );
    const explanation = await client.sendRequest(EXPLAIN, at).catch((error: unknown) => {
      client.error("Explaining a sentence failed", error);
    });
    if (!explanation) return hint;
    const apply = async () => {
      if (!explanation.edit) return;
      const edit = client.protocol2CodeConverter.asTextEdit(explanation.edit);
      await applyIfFresh(document, explanation.version, [edit]);
      // So that typing and Undo go to the text again.
      await vscode.commands.executeCommand("workbench.action.focusActiveEditorGroup");
    };
    return { content: contentOf(explanation), apply };
  }
}

function note(message: string): Shown {
  return { content: { message, figures: [] } };
}

function contentOf({ before, after, message, rule, confidence, edit }: Explanation): Content {
  const percent = Math.min(99, Math.round((confidence ?? 0) * 100));
  return {
    message: message ?? t("No findings in this sentence."),
    detail: rule ? t("{0}, confidence {1}%", rule, percent) : undefined,
    button: edit ? t("Apply") : undefined,
    figures: after
      ? [
          { caption: t("Before"), diagram: before },
          { caption: t("After"), diagram: after },
        ]
      : [{ caption: t("Dependencies"), diagram: before }],
  };
}

/** Holds none of the user's text, which reaches the page only by message. */
function page(webview: vscode.Webview, folder: vscode.Uri): string {
  const nonce = randomUUID();
  const url = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  return `<!DOCTYPE html>
<html lang="ja">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <link rel="stylesheet" href="${url("style.css")}">
  </head>
  <body><main></main><script nonce="${nonce}" src="${url("main.js")}"></script></body>
</html>`;
}
