import * as vscode from "vscode";
import { defaultChoice, describe, type Choice } from "./choice";
import { annotated, comment, type Line } from "./listing";
import type { LowerRequest, LowerResult } from "./protocol";
import type { Server } from "./server";

/** Typing pauses this long, in milliseconds, before the preview follows. */
const settleTime = 120;

/** The lowered code of one source, in a read-only editor beside it. */
export class Preview implements vscode.TextDocumentContentProvider, vscode.Disposable {
  static readonly uri = vscode.Uri.parse("memref-preview:/Lowering");

  choice: Choice = defaultChoice();
  source: vscode.TextDocument | undefined;
  /** The first line says what is shown, or why it is out of date. */
  lines: Line[] = [];
  /** Why the lines are not those of the source as it is now, or "". */
  trouble = "";

  private part: { first: number; last: number } | undefined;
  private shown: LowerResult | undefined;
  private running: vscode.CancellationTokenSource | undefined;
  private timer: NodeJS.Timeout | undefined;
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly server: Server) {}

  get title(): string {
    return describe(this.choice, this.shown?.target);
  }

  get editor(): vscode.TextEditor | undefined {
    return vscode.window.visibleTextEditors.find(({ document }) => document.uri.scheme === Preview.uri.scheme);
  }

  provideTextDocumentContent(): string {
    return this.lines.map(({ text }) => text).join("\n");
  }

  async open(source: vscode.TextDocument, choice: Choice, range?: LowerRequest["range"]): Promise<void> {
    this.source = source;
    this.part = range && { first: range.start.line, last: range.end.line };
    await this.choose(choice);
  }

  async choose(choice: Choice): Promise<void> {
    this.choice = choice;
    this.shown = undefined;
    await this.refresh();
    const viewColumn = this.editor?.viewColumn ?? vscode.ViewColumn.Beside;
    const selection = new vscode.Range(0, 0, 0, 0);
    await vscode.window.showTextDocument(Preview.uri, { viewColumn, selection, preserveFocus: true, preview: false });
  }

  /** Follows an edit of the source. */
  edited({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (document !== this.source) {
      return;
    }
    for (const { range, text } of contentChanges) {
      const added = text.split("\n").length - 1 - (range.end.line - range.start.line);
      if (this.part && range.start.line <= this.part.last) {
        this.part.first += range.end.line < this.part.first ? added : 0;
        this.part.last = Math.max(this.part.last + added, this.part.first);
      }
    }
    this.refreshSoon();
  }

  refreshSoon(): void {
    clearTimeout(this.timer);
    if (this.editor) {
      this.timer = setTimeout(() => void this.refresh(), settleTime);
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.running?.cancel();
    this.changed.dispose();
  }

  private async refresh(): Promise<void> {
    if (!this.source) {
      return;
    }
    this.running?.cancel();
    this.running = new vscode.CancellationTokenSource();
    const { token } = this.running;
    const range = this.part && { start: { line: this.part.first, character: 0 }, end: { line: this.part.last + 1, character: 0 } };
    const outcome = await this.server
      .lower({ ...this.choice, uri: this.source.uri.toString(), range }, token)
      .catch((error: unknown) => (error instanceof Error ? error.message : String(error)));
    if (!token.isCancellationRequested) {
      await this.show(typeof outcome === "string" ? outcome : this.accept(outcome));
    }
  }

  /** Takes a result unless it would replace good output with broken, and returns what to say about it. */
  private accept(result: LowerResult): string {
    if (result.broken && this.shown && !this.shown.broken) {
      return "the source has errors; this is its last good output";
    }
    this.shown = result;
    return result.broken ? "the source has errors, so parts are missing" : "";
  }

  private async show(trouble: string): Promise<void> {
    this.trouble = trouble;
    const heading = comment(this.shown?.language, trouble ? `${this.title}: ${trouble}` : this.title);
    this.lines = [{ text: heading }, ...(this.shown ? annotated(this.shown) : [])];
    this.changed.fire(Preview.uri);
    const document = await vscode.workspace.openTextDocument(Preview.uri);
    const language = this.shown?.language === "mlir" ? "mlir" : "memref-listing";
    if (document.languageId !== language) {
      await vscode.languages.setTextDocumentLanguage(document, language);
    }
  }
}
