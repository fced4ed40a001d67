import * as vscode from "vscode";
import type { Preview } from "./preview";

/** Highlights, on both sides, the lines that belong to the one under the cursor. */
export class Link implements vscode.Disposable {
  private readonly highlight = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editor.wordHighlightStrongBackground"),
    overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.wordHighlightStrongForeground"),
  });

  constructor(private readonly preview: Preview) {}

  follow(active: vscode.TextEditor | undefined): void {
    const outputs = this.preview.editors;
    const inputs = vscode.window.visibleTextEditors.filter(({ document }) => this.preview.isSource(document));
    const isLinked = active && outputs.length > 0 && [...inputs, ...outputs].includes(active);
    const side = active && inputs.includes(active) ? "source" : "preview";
    const lines = isLinked
      ? this.preview.state.linked(side, active.selection.active.line)
      : { source: [], preview: [] };
    for (const editor of vscode.window.visibleTextEditors) {
      if (inputs.includes(editor)) {
        this.mark(editor, lines.source, side === "preview" && editor === inputs[0]);
      } else {
        this.mark(editor, outputs.includes(editor) ? lines.preview : [], side === "source");
      }
    }
  }

  dispose(): void {
    this.highlight.dispose();
  }

  private mark(editor: vscode.TextEditor, lines: number[], reveal: boolean): void {
    const ranges = lines.map((line) => new vscode.Range(line, 0, line, 0));
    editor.setDecorations(this.highlight, ranges);
    if (reveal && ranges[0]) {
      editor.revealRange(ranges[0], vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }
}
