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
    const { editor: output, lines, source } = this.preview;
    const input = vscode.window.visibleTextEditors.find(({ document }) => document === source);
    const cursor = active?.selection.active.line;
    if (!output || !input || cursor === undefined || (active !== input && active !== output)) {
      input?.setDecorations(this.highlight, []);
      return;
    }
    const from = active === input ? cursor : lines[cursor]?.source;
    const matching = lines.flatMap((line, n) => (from !== undefined && line.source === from ? [n] : []));
    this.mark(output, matching, active !== output);
    this.mark(input, from !== undefined && matching.length > 0 ? [from] : [], active !== input);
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
