/** The questions, progress and errors around installing the server. */

import * as vscode from "vscode";
import { type Environment, NoInstaller, PYTHONS } from "./environment";
import { searchPath } from "./locate";
import { offer, showLog } from "./notify";

const { t } = vscode.l10n;
const UV_PAGE = "https://docs.astral.sh/uv/getting-started/installation/";
const PYTHON_PAGE = "https://www.python.org/downloads/";

export function offerInstall(): void {
  const message = t(
    "gojun needs its checker. Install it now? This downloads Python libraries and a dictionary (about 500 MB on disk) into the extension's own folder. Your text never leaves this computer.",
  );
  offer("info", message, { title: t("Install"), command: "gojun.install" });
}

/** Whether it succeeded. If not, the user has been told why. */
export async function install(own: Environment, log: vscode.LogOutputChannel): Promise<boolean> {
  const title = own.isOutdated ? t("Updating gojun") : t("Installing gojun");
  const cancel = new AbortController();
  try {
    await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title, cancellable: true },
      (progress, token) => {
        token.onCancellationRequested(() => {
          cancel.abort();
        });
        const onLine = (line: string) => {
          log.info(line);
          const name = /^(?:Collecting|Downloading) ([\w.-]+)/.exec(line)?.[1];
          if (name) {
            progress.report({ message: t("fetching {0}", name) });
          } else if (/^\s*(Building|Installing collected) /.test(line)) {
            progress.report({ message: t("unpacking") });
          }
        };
        progress.report({ message: t("preparing Python") });
        return own.install({ searchPath: searchPath(), signal: cancel.signal, onLine });
      },
    );
    return true;
  } catch (error) {
    if (!cancel.signal.aborted) report(error, log);
    return false;
  }
}

function report(error: unknown, log: vscode.LogOutputChannel): void {
  const retry = { title: t("Try Again"), command: "gojun.install" };
  if (error instanceof NoInstaller) {
    const open = (title: string, page: string) => ({
      title,
      command: "vscode.open",
      arguments: [vscode.Uri.parse(page)],
    });
    const message = t(
      "gojun needs uv, or Python 3.{0} to 3.{1}, and found neither. Install one of them, then restart VS Code.",
      PYTHONS.oldest,
      PYTHONS.newest,
    );
    offer("error", message, open(t("Get uv"), UV_PAGE), open(t("Get Python"), PYTHON_PAGE), retry);
  } else {
    log.error(String(error));
    const message = t(
      "gojun could not be installed. Check the network and the free disk space. The log has the details.",
    );
    offer("error", message, showLog(), retry);
  }
}
