import { basename } from "node:path/posix";
import * as vscode from "vscode";
import { settingOf } from "./choice";
import type { Preview } from "./preview";
import type { Position } from "./protocol";
import type { Source } from "./state";

export function sourceAt(uri: vscode.Uri): Source {
  const name = basename(uri.path);
  return { uri: uri.toString(), name: ["file", "untitled"].includes(uri.scheme) ? name : `${name} (${uri.scheme})` };
}

/** Returns the whole document of an editor, if that is MLIR. */
export function sourceIn(editor: vscode.TextEditor | undefined): Source | undefined {
  return editor?.document.languageId === "mlir"
    ? { ...sourceAt(editor.document.uri), cursor: plain(editor.selection.active) }
    : undefined;
}

/** The editor's own positions do not survive as JSON. */
function plain({ line, character }: vscode.Position): Position {
  return { line, character };
}

/** Tells the preview of all that happens to its source. */
export function followSource(preview: Preview): vscode.Disposable[] {
  const { workspace, window } = vscode;
  const outdate = (document: vscode.TextDocument): void => {
    if (preview.isSource(document)) {
      preview.update();
    }
  };
  let wasVisible = false;
  return [
    workspace.onDidOpenTextDocument(outdate),
    workspace.onDidCloseTextDocument(outdate),
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (preview.isSource(document) && contentChanges.length > 0) {
        preview.update((state) => {
          state.edited(
            contentChanges.map(({ range, text }) => ({
              range: { start: plain(range.start), end: plain(range.end) },
              text,
            })),
          );
        });
      }
    }),
    workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri, newUri } of files) {
        followRename(preview, oldUri.toString(), newUri.toString());
      }
    }),
    window.onDidChangeActiveTextEditor((editor) => {
      const source = sourceIn(editor);
      if (source && preview.state.followsEditor && source.uri !== preview.state.saved.source?.uri) {
        preview.update((state) => {
          state.show(source);
        });
      }
    }),
    window.onDidChangeTextEditorSelection(({ textEditor }) => {
      if (preview.isSource(textEditor.document) && preview.state.movedTo(plain(textEditor.selection.active))) {
        preview.update();
      }
    }),
    window.onDidChangeVisibleTextEditors(() => {
      if (preview.editors.length > 0 && !wasVisible) {
        preview.update();
      }
      wasVisible = preview.editors.length > 0;
    }),
    window.tabGroups.onDidChangeTabs(() => {
      preview.rememberColumn();
    }),
  ];
}

/** The old name may be that of a folder above the source. */
function followRename(preview: Preview, from: string, to: string): void {
  const { source } = preview.state.saved;
  if (source && `${source.uri}/`.startsWith(`${from}/`)) {
    const renamed = sourceAt(vscode.Uri.parse(to + source.uri.slice(from.length)));
    preview.update((state) => {
      state.show({ ...source, ...renamed });
    });
  }
}

/** A setting that changes takes over from the pick for the same thing, and from no other. */
export function followSettings(preview: Preview, event: vscode.ConfigurationChangeEvent): void {
  preview.update((state) => {
    for (const [pick, setting] of Object.entries(settingOf)) {
      if (event.affectsConfiguration(setting)) {
        state.choose({ [pick]: undefined });
      }
    }
  });
}
