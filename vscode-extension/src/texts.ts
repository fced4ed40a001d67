import * as vscode from "vscode";

/** Read-only MLIR documents, which get the server's hovers and warnings as any other does. */
export class Texts implements vscode.TextDocumentContentProvider {
  private readonly byPath = new Map<string, string>();
  private generation = 0;

  constructor(readonly scheme: string) {}

  provideTextDocumentContent({ path }: vscode.Uri): string {
    return this.byPath.get(path) ?? "// This is from an earlier run. Run the command again.";
  }

  /** Forgets all texts. The next ones get new URIs, as editors that are still open keep their old text. */
  clear(): void {
    this.byPath.clear();
    this.generation = Date.now();
  }

  add(name: string, text: string): vscode.Uri {
    const path = `/${String(this.generation)}/${name.replaceAll("/", " ")}.mlir`;
    this.byPath.set(path, text);
    return vscode.Uri.from({ scheme: this.scheme, path });
  }
}
