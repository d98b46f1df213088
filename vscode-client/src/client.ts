import { homedir } from "node:os";
import * as vscode from "vscode";
import {
  CloseAction,
  type ErrorHandler,
  LanguageClient,
  RevealOutputChannelOn,
  State,
} from "vscode-languageclient/node";
import { SELECTOR } from "./documents";
import { freshFixes } from "./freshFixes";
import { chosenSettings } from "./settings";

/** One `gojun serve`. It only logs its troubles: `Server` tells the user, in their language. */
export class Client extends LanguageClient {
  constructor(executable: string, log: vscode.LogOutputChannel) {
    super(
      "gojun",
      "gojun",
      // The default working folder is the workspace, where Windows would look for DLLs.
      { command: executable, args: ["serve"], options: { cwd: homedir() } },
      {
        documentSelector: SELECTOR,
        outputChannel: log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationFailedHandler: () => false,
        diagnosticPullOptions: { onChange: true, onSave: true },
        middleware: {
          ...freshFixes(),
          workspace: {
            configuration: ({ items }) =>
              items.map(({ section, scopeUri }) =>
                section === "gojun"
                  ? chosenSettings(scopeUri ? vscode.Uri.parse(scopeUri) : undefined)
                  : null,
              ),
          },
        },
      },
    );
  }

  /** Without the library's stack traces, which would bury the server's own last words. */
  override error(message: string, data?: unknown): void {
    super.error(data instanceof Error ? `${message} (${data.message})` : message, undefined, false);
  }

  /** Restarts a server that crashes at work, but not one that cannot even start. */
  override createDefaultErrorHandler(maxRestartCount?: number): ErrorHandler {
    const standard = super.createDefaultErrorHandler(maxRestartCount);
    return {
      error: (...args) => standard.error(...args),
      closed: () =>
        this.state === State.Running ? standard.closed() : { action: CloseAction.DoNotRestart },
    };
  }
}
