import * as vscode from "vscode";
import type { LowerResult } from "./protocol";
import type { Server } from "./server";
import { PreviewState, type Saved } from "./state";

/** Typing pauses this long, in milliseconds, before the preview follows. */
const settleTime = 120;
/** Work that takes longer is shown in the preview itself. The status bar shows it at once. */
const patience = 400;

/** Returns the group that has a document's tab, in front or not. */
function columnOf(uri: string): vscode.ViewColumn | undefined {
  const hasIt = ({ input }: vscode.Tab): boolean =>
    input instanceof vscode.TabInputText && input.uri.toString() === uri;
  return vscode.window.tabGroups.all.find(({ tabs }) => tabs.some(hasIt))?.viewColumn;
}

/** Keeps the lowered code of one source in a read-only editor beside it. */
export class Preview implements vscode.TextDocumentContentProvider, vscode.Disposable {
  static readonly uri = vscode.Uri.parse("memref-preview:/Lowering");

  readonly state: PreviewState;
  /** Whether the text in the editor is marked as not current. */
  looksStale = false;

  private running: vscode.CancellationTokenSource | undefined;
  private settling: NodeJS.Timeout | undefined;
  private waiting: NodeJS.Timeout | undefined;
  private readonly textChanged = new vscode.EventEmitter<vscode.Uri>();
  private readonly stateChanged = new vscode.EventEmitter<void>();
  readonly onDidChange = this.textChanged.event;
  readonly onDidChangeState = this.stateChanged.event;

  constructor(
    private readonly server: Server,
    private readonly memory: vscode.Memento,
  ) {
    this.state = new PreviewState(memory.get<Saved>("preview"));
  }

  get editors(): vscode.TextEditor[] {
    return vscode.window.visibleTextEditors.filter(({ document }) => document.uri.scheme === Preview.uri.scheme);
  }

  get column(): vscode.ViewColumn | undefined {
    return columnOf(Preview.uri.toString());
  }

  /** Documents are told apart by their URI, as one that is opened again is a new object. */
  isSource({ uri }: vscode.TextDocument): boolean {
    return uri.toString() === this.state.saved.source?.uri;
  }

  provideTextDocumentContent(): string {
    return this.state.text;
  }

  async reveal(viewColumn = this.column ?? vscode.ViewColumn.Beside): Promise<void> {
    const selection = new vscode.Range(0, 0, 0, 0);
    await vscode.window.showTextDocument(Preview.uri, { viewColumn, selection, preserveFocus: true, preview: false });
    this.update();
  }

  /** Opens the preview again if it was open before the window was reloaded. */
  async restore(): Promise<void> {
    const column = this.memory.get<vscode.ViewColumn>("previewColumn");
    if (column !== undefined && this.column === undefined) {
      await this.reveal(column);
    }
  }

  rememberColumn(): void {
    void this.memory.update("previewColumn", this.column);
  }

  /** Makes a change that outdates the code, and sees to new code once the changes pause. */
  update(change?: (state: PreviewState) => void): void {
    change?.(this.state);
    this.state.busy = true;
    this.running?.cancel();
    clearTimeout(this.settling);
    if (this.editors.length === 0) {
      this.paint(); // so that it is marked when it comes to the front
      return;
    }
    this.settling = setTimeout(() => void this.refresh(), settleTime);
    this.waiting ??= setTimeout(() => {
      this.paint();
    }, patience);
    this.stateChanged.fire();
  }

  dispose(): void {
    clearTimeout(this.settling);
    clearTimeout(this.waiting);
    this.running?.cancel();
    this.textChanged.dispose();
    this.stateChanged.dispose();
  }

  private async refresh(): Promise<void> {
    this.running = new vscode.CancellationTokenSource();
    const { token } = this.running;
    try {
      const request = this.state.request();
      await this.loadSource(request.uri);
      const result = await this.server.execute<LowerResult>("memref.lower", request, token);
      if (!token.isCancellationRequested) {
        this.state.received(result);
      }
    } catch (error) {
      if (!token.isCancellationRequested) {
        this.state.failed(error instanceof Error ? error.message : String(error));
      }
    }
    if (!token.isCancellationRequested) {
      this.paint();
    }
  }

  /** After a reload, the document of a tab that is not in front has yet to be loaded. */
  private async loadSource(uri: string): Promise<void> {
    if (columnOf(uri) !== undefined) {
      await vscode.workspace.openTextDocument(vscode.Uri.parse(uri));
    }
    const source = vscode.workspace.textDocuments.find((document) => this.isSource(document));
    if (source?.languageId !== "mlir") {
      throw new Error("the file is closed; open it again, or preview another");
    }
  }

  private paint(): void {
    clearTimeout(this.waiting);
    this.waiting = undefined;
    void this.memory.update("preview", this.state.saved);
    if (!this.looksStale || !this.state.busy || this.editors.length > 0) {
      this.textChanged.fire(Preview.uri);
    }
    this.looksStale = !this.state.isCurrent;
    this.stateChanged.fire();
    const language = this.state.language === "mlir" ? "memref-listing-mlir" : "memref-listing";
    const document = this.editors[0]?.document;
    if (document && document.languageId !== language) {
      void vscode.languages.setTextDocumentLanguage(document, language);
    }
  }
}
