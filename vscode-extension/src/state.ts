import { merged, requestFor, type Choice } from "./choice";
import { annotated, comment, type Line, type SourceLines } from "./listing";
import { targets, type LowerRequest, type LowerResult, type Position, type Range, type SymbolId } from "./protocol";
import { contains, isBefore, moved, type Change } from "./range";

/** A document, and the part of it to show: a function, a range, or else all of it. */
export interface Source {
  uri: string;
  name: string;
  symbol?: SymbolId;
  range?: Range;
  /** Decides the section, if the document is a dump. */
  cursor?: Position;
}

/** What outlives a reload of the window. */
export interface Saved {
  source?: Source;
  choice: Choice;
  locked: boolean;
}

const chipOrigins = { user: "", file: " (from the file)", project: " (from memref-lsp.toml)", default: " (default)" };

/** What the preview shows, and whether that is current. It knows nothing of the editor. */
export class PreviewState {
  /** An answer to the present request has not come yet. */
  busy = false;
  /** Why the code is not that of the source as it is now, or "". */
  trouble = "";

  private shown: { result: LowerResult; lines: Line[] } | undefined;
  /** The source map fits the text only until the next edit. */
  private mapFits = false;

  constructor(readonly saved: Saved = { choice: {}, locked: false }) {}

  get isCurrent(): boolean {
    return !this.busy && !this.trouble;
  }

  /** Only the preview of a whole file goes along to another one. */
  get followsEditor(): boolean {
    return !this.saved.locked && !this.saved.source?.range;
  }

  get language(): string | undefined {
    return this.shown?.result.language;
  }

  get title(): string {
    const { source, choice } = this.saved;
    const result = this.shown?.result;
    const part = result?.part ?? source?.symbol?.name ?? (source?.range ? "selection" : "whole file");
    const { target, emit, chip, engine } = result ?? { ...requestFor(choice), target: choice.target };
    const origin = chipOrigins[result?.chipFrom ?? "user"];
    const how = [target && targets[target].title, emit, target === "amdgpu" && chip && chip + origin, engine];
    return [source?.name, source && part, ...how].filter(Boolean).join(" · ") || "Lowering";
  }

  /** The first line says what is shown, and whether it is current. */
  get text(): string {
    const trouble = this.trouble && `NOT CURRENT: ${this.trouble}`;
    const heading = [this.title, this.busy ? "updating…" : trouble].filter(Boolean).join(" — ");
    return [comment(this.language, heading), ...(this.shown?.lines ?? []).map(({ text }) => text)].join("\n");
  }

  show(source: Source): void {
    this.saved.source = source;
    this.restart();
  }

  choose(change: Choice): void {
    this.saved.choice = merged(this.saved.choice, change);
    this.restart();
  }

  edited(changes: readonly Change[]): void {
    const { source } = this.saved;
    for (const change of changes) {
      if (source?.range) {
        source.range = moved(source.range, change);
      }
    }
    this.busy = true;
    this.mapFits = false;
  }

  /** Returns whether the cursor has left the section that is shown. */
  movedTo(cursor: Position): boolean {
    const { source } = this.saved;
    if (!source || source.range) {
      return false;
    }
    source.cursor = cursor;
    return this.shown !== undefined && this.mapFits && !contains(this.shown.result.range, cursor);
  }

  /** Returns what to ask the server, or throws why there is nothing to ask for. */
  request(): LowerRequest {
    if (!this.saved.source) {
      throw new Error("open an MLIR file to see its lowering");
    }
    const { uri, symbol, range, cursor } = this.saved.source;
    if (range && !symbol && !isBefore(range.start, range.end)) {
      throw new Error("the selected lines are gone; select others");
    }
    return { ...requestFor(this.saved.choice), uri, symbol, range, cursor };
  }

  /** Takes a result, unless it would replace good output of the same part with broken. */
  received(result: LowerResult): void {
    const { source } = this.saved;
    if (source?.symbol) {
      source.symbol = result.symbol;
      source.range = result.range;
    }
    const old = this.shown?.result;
    if (result.broken && old && !old.broken && (source?.range ?? old.part === result.part)) {
      this.failed("the source has errors; this is its last good output");
      return;
    }
    this.shown = { result, lines: annotated(result) };
    this.trouble = result.broken ? "the source has errors, so parts are missing" : "";
    this.busy = false;
    this.mapFits = true;
  }

  failed(reason: string): void {
    this.trouble = reason;
    this.busy = false;
    this.mapFits = false;
  }

  /** Returns the lines of both sides that belong to a line of one. */
  linked(side: "source" | "preview", line: number): { source: number[]; preview: number[] } {
    const sources = this.mapFits ? [undefined, ...(this.shown?.lines ?? []).map(({ source }) => source)] : [];
    const wanted = side === "source" ? line : sources[line]?.first;
    const matches = (op?: SourceLines): op is SourceLines =>
      !!op && wanted !== undefined && op.first <= wanted && wanted <= op.last;
    const op = sources.find(matches);
    return {
      source: op ? Array.from({ length: op.last - op.first + 1 }, (_, n) => op.first + n) : [],
      preview: sources.flatMap((source, n) => (matches(source) ? [n] : [])),
    };
  }

  private restart(): void {
    this.shown = undefined;
    this.trouble = "";
    this.busy = true;
  }
}
