import * as vscode from "vscode";
import { warn } from "./notify";
import { messageOf, type PassesResult, type Place, type Step } from "./protocol";
import { Texts } from "./texts";

/** A pass of the list. The one that failed has no step. */
interface Row {
  label: string;
  step?: Step;
  uri?: vscode.Uri;
  failure?: string;
}

const dimmedScheme = "memref-unchanged";
const dimmed = new vscode.FileDecoration(undefined, undefined, new vscode.ThemeColor("disabledForeground"));

/** A diff editor also moves its own cursor, as it opens. */
const movesByHand: unknown[] = [
  vscode.TextEditorSelectionChangeKind.Keyboard,
  vscode.TextEditorSelectionChangeKind.Mouse,
];

/** The list of a pipeline's passes, the diff of each, and the op that is followed through them. */
export class Passes implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;

  private readonly texts = new Texts("memref-step");
  private readonly view = vscode.window.createTreeView("memref.passes", { treeDataProvider: this });
  private readonly highlight = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    border: "1px solid",
    borderColor: new vscode.ThemeColor("focusBorder"),
    overviewRulerColor: new vscode.ThemeColor("focusBorder"),
  });
  private readonly listeners = [
    vscode.workspace.registerTextDocumentContentProvider(this.texts.scheme, this.texts),
    vscode.window.registerFileDecorationProvider({
      provideFileDecoration: ({ scheme }) => (scheme === dimmedScheme ? dimmed : undefined),
    }),
    vscode.window.onDidChangeTextEditorSelection((event) => {
      this.cursorMoved(event);
    }),
    vscode.window.onDidChangeVisibleTextEditors(() => {
      this.follow();
    }),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (document.uri.toString() === this.source && contentChanges.length > 0) {
        this.outdate();
      }
    }),
  ];

  /** The first is the input. */
  private rows: Row[] = [];
  private shown = 0;
  /** The source's URI, while its lines are those that the steps come from. */
  private source: string | undefined;
  private followedLine: number | undefined;

  async show({ uri }: Place, result: PassesResult, cursorLine: number | undefined): Promise<void> {
    this.texts.clear();
    this.rows = [{ ...result.input, pass: "input" }, ...result.steps].map((step, n) => {
      const label = `${String(n)}. ${step.pass}`;
      return { label, step, uri: this.texts.add(label, step.text) };
    });
    const [failure] = result.failures;
    if (failure) {
      this.rows.push({
        label: `${String(this.rows.length)}. ${result.failed ?? "reading"}`,
        failure: messageOf(failure),
      });
      warn(messageOf(failure));
    }
    this.source = uri;
    this.followedLine = cursorLine;
    this.view.message = undefined;
    this.view.description = result.commands.join("; ");
    this.changed.fire();
    await vscode.commands.executeCommand("setContext", "memref.hasPasses", true);
    await this.open(
      Math.max(
        this.rows.findIndex(({ step }) => step?.changed),
        0,
      ),
    );
  }

  /** Goes to the nearest pass in a direction that changes something. */
  async move(direction: 1 | -1): Promise<void> {
    for (let n = this.shown + direction; n in this.rows; n += direction) {
      if (this.rows[n]?.step?.changed) {
        return this.open(n);
      }
    }
  }

  async open(n: number): Promise<void> {
    const row = this.rows[n];
    const before = this.rows[n - 1]?.uri;
    if (!row?.uri) {
      return;
    }
    this.shown = n;
    const options = { viewColumn: vscode.ViewColumn.Two, preview: true, preserveFocus: true };
    if (before) {
      await vscode.commands.executeCommand("vscode.diff", before, row.uri, row.label, options);
    } else {
      await vscode.window.showTextDocument(row.uri, options);
    }
    await this.view.reveal(row);
    this.follow();
  }

  getChildren(parent?: Row): Row[] {
    return parent ? [] : this.rows;
  }

  getParent(): undefined {
    return undefined;
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const { label, step, failure } = row;
    const n = this.rows.indexOf(row);
    const item = new vscode.TreeItem(label);
    item.command = { title: "Show the pass", command: "memref.openPass", arguments: [n] };
    item.tooltip = failure ?? step?.warning ?? step?.options ?? label;
    if (failure) {
      item.iconPath = new vscode.ThemeIcon("error", new vscode.ThemeColor("list.errorForeground"));
      item.description = failure;
    } else if (step?.warning) {
      item.iconPath = new vscode.ThemeIcon("warning", new vscode.ThemeColor("list.warningForeground"));
      item.description = `new warning: ${step.warning}`;
    } else if (step?.changed || n === 0) {
      item.iconPath = new vscode.ThemeIcon("diff");
    } else {
      item.iconPath = new vscode.ThemeIcon("blank");
      item.description = "no change";
      item.resourceUri = vscode.Uri.from({ scheme: dimmedScheme, path: "/" });
    }
    return item;
  }

  dispose(): void {
    vscode.Disposable.from(this.changed, this.view, this.highlight, ...this.listeners).dispose();
  }

  private stepIn({ document }: vscode.TextEditor): Step | undefined {
    return this.rows.find(({ uri }) => uri?.toString() === document.uri.toString())?.step;
  }

  private cursorMoved({ textEditor, selections, kind }: vscode.TextEditorSelectionChangeEvent): void {
    const line = selections[0]?.active.line;
    const step = this.stepIn(textEditor);
    if (textEditor.document.uri.toString() === this.source) {
      this.followedLine = line;
    } else if (step && movesByHand.includes(kind)) {
      this.followedLine = step.origins.find((origin) => origin.line === line)?.source ?? this.followedLine;
    } else {
      return;
    }
    this.follow(textEditor);
  }

  private follow(except?: vscode.TextEditor): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const origins = this.stepIn(editor)?.origins.filter(({ source }) => source === this.followedLine) ?? [];
      const ranges = origins.map(({ line }) => new vscode.Range(line, 0, line, 0));
      editor.setDecorations(this.highlight, ranges);
      if (ranges[0] && editor !== except) {
        editor.revealRange(ranges[0], vscode.TextEditorRevealType.InCenterIfOutsideViewport);
      }
    }
  }

  private outdate(): void {
    this.source = undefined;
    this.view.message = "The source has changed since these passes ran.";
  }
}
