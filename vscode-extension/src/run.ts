import * as vscode from "vscode";
import { withProgress } from "./notify";
import type { RunRequest, RunResult } from "./protocol";
import type { Server } from "./server";

function requestAtCursor(): RunRequest | undefined {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.languageId !== "mlir") {
    return undefined;
  }
  const cursor = { line: editor.selection.active.line, character: editor.selection.active.character };
  return { uri: editor.document.uri.toString(), range: { start: cursor, end: cursor } };
}

/** The commands that run a function in the server's interpreter. The server puts a fault on its line. */
export function registerRun(server: Server, output: vscode.OutputChannel): vscode.Disposable[] {
  let lastArguments = "";

  const run = async (request: RunRequest | undefined): Promise<void> => {
    if (!request) {
      return;
    }
    const title = `Running ${request.symbol?.name ?? "the function"}`;
    const result = await withProgress(title, (token) => server.execute<RunResult>("memref.run", request, token));
    if (result) {
      output.replace(result.text);
      output.show(true);
    }
  };
  const askAndRun = async (request: RunRequest | undefined): Promise<void> => {
    const prompt = "The arguments, with a semicolon between them: each a literal, a shape or a .npy file";
    const typed = request && (await vscode.window.showInputBox({ prompt, value: lastArguments }));
    if (request && typed) {
      lastArguments = typed;
      await run({ ...request, args: typed.split(";").map((argument) => argument.trim()) });
    }
  };
  return [
    vscode.commands.registerCommand("memref.showRun", (given?: RunRequest) => run(given ?? requestAtCursor())),
    vscode.commands.registerCommand("memref.askForRun", () => askAndRun(requestAtCursor())),
  ];
}
