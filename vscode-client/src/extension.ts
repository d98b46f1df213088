import * as vscode from "vscode";
import { onFirstJapanese } from "./documents";
import { Environment } from "./environment";
import { FilePreview } from "./filePreview";
import { SentenceView } from "./sentenceView";
import { Server } from "./server";
import { statusItem } from "./statusItem";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("gojun", { log: true });
  const own = new Environment(
    context.globalStorageUri.fsPath,
    context.asAbsolutePath("dist/wheel"),
  );
  const server = (running = new Server(own, log));
  const preview = new FilePreview(server);
  const lookAgain = () => server.status.state !== "idle" && server.restart();

  const commands = {
    "gojun.showSentence": () =>
      vscode.commands.executeCommand(`${SentenceView.id}.focus`, { preserveFocus: true }),
    "gojun.fixFile": () => preview.open(),
    "gojun.acceptPreview": (uri: vscode.Uri) => preview.accept(uri),
    "gojun.restart": () => server.restart(),
    "gojun.install": () => server.install(),
    "gojun.showLog": () => {
      log.show();
    },
  };
  context.subscriptions.push(
    log,
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(name, run)),
    vscode.window.registerWebviewViewProvider(
      SentenceView.id,
      new SentenceView(server, context.extensionUri),
    ),
    vscode.workspace.registerTextDocumentContentProvider(FilePreview.scheme, preview),
    vscode.workspace.onDidCloseTextDocument((document) => {
      preview.forget(document);
    }),
    statusItem(server),
    vscode.workspace.onDidGrantWorkspaceTrust(lookAgain),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration("gojun.path")) await lookAgain();
    }),
    onFirstJapanese(() => {
      server.wake();
    }),
  );
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
