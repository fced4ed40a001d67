import { messageOf, type LowerResult } from "./protocol";

/** The lines of an op in the source, counted from 0. */
export interface SourceLines {
  first: number;
  last: number;
}

/** A line of the preview, and the op that it comes from. */
export interface Line {
  text: string;
  source?: SourceLines;
}

export function comment(language: string | undefined, text: string): string {
  return `${language === "mlir" ? "//" : ";"} ${text.replace(/\s+/g, " ")}`;
}

/** Returns the lowered code with each note above its op's first line, or at the top if the op has none. */
export function annotated(result: LowerResult): Line[] {
  const mapped = new Map(result.sourceMap.map((entry) => [entry.line, entry]));
  const notes = notesByLine(result);
  const code = result.text.split("\n").flatMap((text, line): Line[] => {
    const entry = mapped.get(line);
    if (!entry) {
      return [{ text }];
    }
    const { start, end } = entry.op ?? entry.range;
    const source = { first: start.line, last: end.line };
    const above = notes.get(entry.range.start.line)?.map((note) => ({ ...note, source })) ?? [];
    notes.delete(entry.range.start.line);
    // The listing marks a gap itself, and the note says the same with more.
    return above.length > 0 && /^\s*(;|\/\/) gap: /.test(text) ? above : [...above, { text, source }];
  });
  const empty = result.empty ? [{ text: comment(result.language, result.empty) }] : [];
  return [...empty, ...[...notes.values()].flat(), ...code];
}

function notesByLine({ notes, language }: LowerResult): Map<number, Line[]> {
  const byLine = new Map<number, Line[]>();
  for (const note of notes) {
    const { line } = note.range.start;
    const kind = note.code === "gap" ? "gap" : "note";
    const text = comment(language, `${kind} on line ${String(line + 1)}: ${messageOf(note)}`);
    byLine.set(line, [...(byLine.get(line) ?? []), { text, source: { first: line, last: line } }]);
  }
  return byLine;
}
