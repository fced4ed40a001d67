import * as vscode from "vscode";
import { defaultChoice, pick, type Choice } from "./choice";
import { Link } from "./link";
import { Preview } from "./preview";
import type { LowerRequest } from "./protocol";
import { Server } from "./server";
import { Status } from "./status";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = (running = new Server(context));
  const preview = new Preview(server);
  const link = new Link(preview);
  const status = new Status(preview);

  const update = (): void => {
    const editor = vscode.window.activeTextEditor;
    status.update(editor);
    link.follow(editor);
  };

  /** Previews the active source, or else goes on with the one that is shown. */
  const show = async (choice: Choice): Promise<void> => {
    const active = activeSource();
    if (active && (active !== preview.source || !preview.editor)) {
      await preview.open(active, choice);
    } else if (preview.source) {
      await preview.choose(choice);
    }
  };

  context.subscriptions.push(
    preview,
    link,
    status,
    preview.onDidChange(update),
    vscode.workspace.registerTextDocumentContentProvider(Preview.uri.scheme, preview),
    vscode.commands.registerCommand("memref.restart", () => server.restart()),
    vscode.commands.registerCommand("memref.openPreview", async () => {
      const source = activeSource() ?? preview.source;
      if (source) {
        await preview.open(source, preview.choice);
      }
    }),
    vscode.commands.registerCommand("memref.choosePreview", async () => {
      const choice = await pick(preview.choice);
      if (choice) {
        await show(choice);
      }
    }),
    vscode.commands.registerCommand("memref.showLowering", async ({ uri, range, ...choice }: LowerRequest) => {
      const source = await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
      await preview.open(source, { ...preview.choice, emit: undefined, ...choice }, range);
    }),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.window.onDidChangeTextEditorSelection(update),
    vscode.window.onDidChangeVisibleTextEditors(() => {
      preview.refreshSoon();
      update();
    }),
    vscode.workspace.onDidChangeTextDocument((event) => {
      preview.edited(event);
      update();
    }),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration("memref.programs")) {
        await server.restart();
      }
      if (event.affectsConfiguration("memref.preview")) {
        preview.choice = defaultChoice();
      }
      preview.refreshSoon();
      update();
    }),
  );
  update();
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

function activeSource(): vscode.TextDocument | undefined {
  const document = vscode.window.activeTextEditor?.document;
  return document?.languageId === "mlir" && document.uri.scheme !== Preview.uri.scheme ? document : undefined;
}
