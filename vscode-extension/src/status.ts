import * as vscode from "vscode";
import type { Preview } from "./preview";

/** Says what the preview shows, and makes it plain when that is out of date, as its heading may have scrolled away. */
export class Status implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("memref.preview", vscode.StatusBarAlignment.Right, 100);
  private readonly faded = vscode.window.createTextEditorDecorationType({ opacity: "0.6" });

  constructor(private readonly preview: Preview) {
    this.item.name = "Lowering preview";
    this.item.command = "memref.choosePreview";
  }

  update(active: vscode.TextEditor | undefined): void {
    const { editors, state, looksStale } = this.preview;
    const isOpen = editors.length > 0;
    const trouble = isOpen && !state.busy ? state.trouble : "";
    const title = state.title.replaceAll("$(", "\\$("); // which would start an icon
    if (!isOpen) {
      this.item.text = "$(open-preview) Lowering";
    } else if (state.busy) {
      this.item.text = `$(sync~spin) ${title} · updating`;
    } else if (trouble) {
      this.item.text = `$(warning) ${title} · not current`;
    } else {
      this.item.text = `$(${state.saved.locked ? "lock" : "open-preview"}) ${title}`;
    }
    this.item.tooltip = trouble || "Choose the preview's target, form, chip or engine";
    this.item.backgroundColor = trouble ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
    for (const editor of editors) {
      editor.setDecorations(this.faded, looksStale ? [new vscode.Range(1, 0, editor.document.lineCount, 0)] : []);
    }
    if (isOpen || active?.document.languageId === "mlir") {
      this.item.show();
    } else {
      this.item.hide();
    }
  }

  dispose(): void {
    this.item.dispose();
    this.faded.dispose();
  }
}
