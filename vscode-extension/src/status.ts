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
    const { editor: output, lines, title } = this.preview;
    const trouble = output ? this.preview.trouble : "";
    this.item.text = trouble ? `$(warning) ${title} · not current` : `$(open-preview) ${title}`;
    this.item.tooltip = trouble || "Choose the preview's target, form, chip or engine";
    this.item.backgroundColor = trouble ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
    output?.setDecorations(this.faded, trouble ? [new vscode.Range(1, 0, lines.length, 0)] : []);
    if (output || active?.document.languageId === "mlir") {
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
