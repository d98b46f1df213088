/** Which documents gojun looks at. */

import * as vscode from "vscode";
import manifest from "../package.json";

export const SELECTOR = manifest.activationEvents.flatMap((event) =>
  ["file", "untitled"].map((scheme) => ({ scheme, language: event.replace("onLanguage:", "") })),
);

const HIRAGANA = /\p{Script=Hiragana}/u;

export function isProse(document: vscode.TextDocument): boolean {
  return vscode.languages.match(SELECTOR, document) > 0;
}

/** The active editor, if it holds a document that gojun checks. */
export function proseEditor(): vscode.TextEditor | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && isProse(editor.document) ? editor : undefined;
}

/** Calls `start` once, when Japanese is first opened or typed, so other windows pay nothing. */
export function onFirstJapanese(start: () => void): vscode.Disposable {
  const look = (document: vscode.TextDocument, text?: string) => {
    if (!isProse(document) || !HIRAGANA.test(text ?? document.getText())) return false;
    watching.dispose();
    start();
    return true;
  };
  const watching = vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument((document) => look(document)),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) =>
      contentChanges.some((change) => look(document, change.text)),
    ),
  );
  vscode.workspace.textDocuments.some((document) => look(document));
  return watching;
}
