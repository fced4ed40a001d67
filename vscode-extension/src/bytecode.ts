import * as vscode from "vscode";
import { comment } from "./listing";
import type { Server } from "./server";

const scheme = "memref-bytecode";
/** Makes the editor take the text for MLIR. */
const suffix = ".mlir";

/** Shows a .mlirbc file as read-only text. An editor for the binary file hands over to one for that text. */
export function registerBytecode(server: Server): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.mlirbc");
  const refresh = (file: vscode.Uri): void => {
    changed.fire(textUriOf(file));
  };
  return [
    vscode.Disposable.from(changed, watcher),
    watcher.onDidChange(refresh),
    watcher.onDidCreate(refresh),
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      onDidChange: changed.event,
      provideTextDocumentContent: (uri, token) => read(server, uri, token),
    }),
    vscode.window.registerCustomEditorProvider("memref.bytecode", {
      openCustomDocument: (uri) => ({ uri, dispose: () => undefined }),
      resolveCustomEditor: ({ uri }, panel) => {
        void handOver(uri, panel);
      },
    }),
  ];
}

function textUriOf(file: vscode.Uri): vscode.Uri {
  return file.with({ scheme, path: file.path + suffix });
}

async function handOver(file: vscode.Uri, panel: vscode.WebviewPanel): Promise<void> {
  await vscode.window.showTextDocument(textUriOf(file), { viewColumn: panel.viewColumn, preview: false });
  panel.dispose();
}

async function read(server: Server, uri: vscode.Uri, token: vscode.CancellationToken): Promise<string> {
  const file = uri.with({ scheme: "file", path: uri.path.slice(0, -suffix.length) });
  try {
    const { text } = await server.execute<{ text: string }>("memref.readBytecode", { uri: file.toString() }, token);
    return text;
  } catch (error) {
    return comment("mlir", error instanceof Error ? error.message : String(error));
  }
}
