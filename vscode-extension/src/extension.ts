import { readFile } from "node:fs/promises";
import * as vscode from "vscode";
import { registerBytecode } from "./bytecode";
import { choiceIn, type Choice } from "./choice";
import { followSettings, followSource, sourceAt, sourceIn } from "./follow";
import { Link } from "./link";
import { registerLit } from "./lit";
import { pick } from "./pick";
import { Preview } from "./preview";
import type { LowerRequest } from "./protocol";
import { registerRun } from "./run";
import { Server } from "./server";
import type { Source } from "./state";
import { Status } from "./status";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = new Server(context);
  const preview = new Preview(server, context.workspaceState);
  const output = vscode.window.createOutputChannel("MLIR memref: Runs");
  running = server;
  context.subscriptions.push(
    server,
    preview,
    vscode.workspace.registerTextDocumentContentProvider(Preview.uri.scheme, preview),
    server.onDidChange(() => {
      preview.update();
    }),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("memref.programs") || event.affectsConfiguration("memref.upstream")) {
        void server.restartIfFlagsDiffer();
      }
      if (event.affectsConfiguration("memref")) {
        followSettings(preview, event);
      }
    }),
    ...followSource(preview),
    ...decorate(preview),
    ...registerCommands(server, preview),
    output,
    ...registerBytecode(server),
    ...registerRun(server, output),
    ...registerLit(server, context.globalState, output),
    vscode.commands.registerCommand("memref.openExample", () => openExample(context)),
  );
  void server.restart();
  await preview.restore();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

async function openExample(context: vscode.ExtensionContext): Promise<void> {
  const content = await readFile(context.asAbsolutePath("dist/example.mlir"), "utf8");
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: "mlir", content }));
}

function decorate(preview: Preview): vscode.Disposable[] {
  const link = new Link(preview);
  const status = new Status(preview);
  const update = (): void => {
    status.update(vscode.window.activeTextEditor);
    link.follow(vscode.window.activeTextEditor);
  };
  update();
  return [
    vscode.Disposable.from(link, status),
    preview.onDidChangeState(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.window.onDidChangeTextEditorSelection(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.uri.scheme === Preview.uri.scheme) {
        update();
      }
    }),
  ];
}

function registerCommands(server: Server, preview: Preview): vscode.Disposable[] {
  const { registerCommand, executeCommand } = vscode.commands;
  const show = async (source: Source | undefined, change: Choice = {}): Promise<void> => {
    preview.update((state) => {
      state.choose(change);
      if (source) {
        state.show(source);
      }
    });
    await preview.reveal();
  };
  const lock = (locked: boolean): void => {
    void executeCommand("setContext", "memref.previewLocked", locked);
    preview.update((state) => {
      state.saved.locked = locked;
    });
  };
  lock(preview.state.saved.locked);
  return [
    registerCommand("memref.restart", () => server.restart()),
    registerCommand("memref.openPreview", () => show(sourceIn(vscode.window.activeTextEditor))),
    registerCommand("memref.lockPreview", () => {
      lock(true);
    }),
    registerCommand("memref.unlockPreview", () => {
      lock(false);
    }),
    registerCommand("memref.choosePreview", async () => {
      const change = await pick(preview.state.title);
      if (change) {
        await show(preview.column === undefined ? sourceIn(vscode.window.activeTextEditor) : undefined, change);
      }
    }),
    registerCommand("memref.showLowering", (request: LowerRequest) => {
      const source = { ...sourceAt(vscode.Uri.parse(request.uri)), range: request.range, symbol: request.symbol };
      return show(source, choiceIn(request));
    }),
  ];
}
