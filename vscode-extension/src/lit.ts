import * as vscode from "vscode";
import { withProgress } from "./notify";
import { Passes } from "./passes";
import type { DumpDiff, PassesResult, Place } from "./protocol";
import type { Server } from "./server";
import { Texts } from "./texts";
import { Tools } from "./tools";

/** Registers a command that works at a code lens's place, or else at the cursor. */
function atPlace(name: string, run: (place: Place, fromLens: boolean) => Promise<void>): vscode.Disposable {
  return vscode.commands.registerCommand(name, async (given?: Place) => {
    const editor = vscode.window.activeTextEditor;
    if (given?.uri) {
      await run(given, true);
    } else if (editor?.document.languageId === "mlir") {
      await run({ uri: editor.document.uri.toString(), line: editor.selection.active.line }, false);
    }
  });
}

function cursorLineIn(uri: string): number | undefined {
  return vscode.window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri)?.selection.active
    .line;
}

/** The commands for lit tests, pass pipelines and dumps. */
export function registerLit(server: Server, memory: vscode.Memento, output: vscode.OutputChannel): vscode.Disposable[] {
  const tools = new Tools(server, memory, output);
  const passes = new Passes();
  const dumps = new Texts("memref-dump");
  let lastPipeline = "canonicalize,cse";

  const showPasses = async (place: Place): Promise<void> => {
    const result = await tools.run<PassesResult>("Running the passes", "memref.passes", place);
    if (result) {
      await passes.show(place, result, cursorLineIn(place.uri));
    }
  };
  const askForPasses = async (place: Place): Promise<void> => {
    const pipeline = await vscode.window.showInputBox({
      prompt: "The passes, as a textual pipeline or as flags",
      value: lastPipeline,
    });
    if (pipeline) {
      lastPipeline = pipeline;
      await showPasses({ ...place, line: 0, pipeline });
    }
  };
  const showDumpDiff = async (place: Place): Promise<void> => {
    const diff = await withProgress("Comparing", (token) => server.execute<DumpDiff>("memref.dumpDiff", place, token));
    if (diff) {
      dumps.clear();
      const sides = [dumps.add("before", diff.before), dumps.add("after", diff.after)];
      await vscode.commands.executeCommand("vscode.diff", ...sides, diff.title, {
        viewColumn: vscode.ViewColumn.Two,
        preview: true,
      });
    }
  };
  return [
    vscode.Disposable.from(passes),
    vscode.workspace.registerTextDocumentContentProvider(dumps.scheme, dumps),
    atPlace("memref.showTest", (place) => tools.test(place)),
    atPlace("memref.refreshChecks", (place) => tools.writeChecks(place)),
    atPlace("memref.showPasses", (place, fromLens) => showPasses(fromLens ? place : { ...place, line: 0 })),
    atPlace("memref.askForPasses", askForPasses),
    atPlace("memref.showDumpDiff", showDumpDiff),
    vscode.commands.registerCommand("memref.openPass", (n: number) => passes.open(n)),
    vscode.commands.registerCommand("memref.nextPass", () => passes.move(1)),
    vscode.commands.registerCommand("memref.previousPass", () => passes.move(-1)),
    vscode.commands.registerCommand("memref.forgetFolders", () => tools.forget()),
  ];
}
