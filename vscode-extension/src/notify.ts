import * as vscode from "vscode";

/** A notification would make a link, even to a command, of [text](target) in a document's or a tool's words. */
function asText(message: string): string {
  return message.replaceAll("](", "] (");
}

export function inform(message: string): void {
  void vscode.window.showInformationMessage(asText(message));
}

export function warn(message: string): void {
  void vscode.window.showWarningMessage(asText(message));
}

/** Shows progress that the user can cancel. Returns nothing if the work was cancelled, or failed with a message. */
export async function withProgress<Result>(
  title: string,
  work: (token: vscode.CancellationToken) => Promise<Result>,
): Promise<Result | undefined> {
  const options = { location: vscode.ProgressLocation.Notification, title: asText(title), cancellable: true };
  return vscode.window.withProgress(options, async (_, token) => {
    try {
      return await work(token);
    } catch (error) {
      if (!token.isCancellationRequested) {
        warn(error instanceof Error ? error.message : String(error));
      }
      return undefined;
    }
  });
}
