/** A fix made for older text is never applied. */

import * as vscode from "vscode";
import type { CodeActionMiddleware } from "vscode-languageclient";
import { offer } from "./notify";

/**
 * VS Code drops the version from a code action's edit, and its menu stays open while the text
 * changes. It does resolve an action that has no edit just before applying it, so each edit is
 * held back until then, and given only if the text is the same.
 */
export function freshFixes(): CodeActionMiddleware {
  const held = new WeakMap<vscode.CodeAction, () => vscode.WorkspaceEdit | undefined>();
  return {
    async provideCodeActions(document, range, context, token, next) {
      const { version } = document;
      const actions = await next(document, range, context, token);
      for (const action of actions ?? []) {
        if (!("edit" in action && action.edit)) continue;
        const { edit } = action;
        action.edit = undefined;
        held.set(action, () => (isFresh(document, version) ? edit : undefined));
      }
      return actions;
    },
    resolveCodeAction(action) {
      action.edit = held.get(action)?.();
      return action;
    },
  };
}

/** Applies the edits as one step to undo. */
export async function applyIfFresh(
  document: vscode.TextDocument,
  version: number,
  edits: vscode.TextEdit[],
): Promise<void> {
  if (!isFresh(document, version)) return;
  const edit = new vscode.WorkspaceEdit();
  edit.set(document.uri, edits);
  await vscode.workspace.applyEdit(edit);
}

/** Tells the user if it is not. */
function isFresh(document: vscode.TextDocument, version: number): boolean {
  if (document.version === version && !document.isClosed) return true;
  offer("info", vscode.l10n.t("The text changed meanwhile, so nothing was fixed."));
  return false;
}
