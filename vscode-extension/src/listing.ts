import type { LowerResult } from "./protocol";

/** A line of the preview, and the source line that it comes from. */
export interface Line {
  text: string;
  source?: number;
}

export function comment(language: string | undefined, text: string): string {
  return `${language === "mlir" ? "//" : ";"} ${text.replace(/\s+/g, " ")}`;
}

/** Returns the lowered code with each note above its op's first line, or at the top if the op has none. */
export function annotated(result: LowerResult): Line[] {
  const sources = new Map(result.sourceMap.map(({ line, range }) => [line, range.start.line]));
  const notes = new Map<number | undefined, Line[]>();
  for (const note of result.notes) {
    const source = note.range.start.line;
    const message = typeof note.message === "string" ? note.message : note.message.value;
    const text = comment(result.language, `${note.code === "gap" ? "gap" : "note"} on line ${String(source + 1)}: ${message}`);
    notes.set(source, [...(notes.get(source) ?? []), { text, source }]);
  }
  const code = result.text.split("\n").flatMap((text, line) => {
    const source = sources.get(line);
    const above = notes.get(source) ?? [];
    notes.delete(source);
    // The listing marks a gap itself, and the note says the same with more.
    return above.length > 0 && /^\s*(;|\/\/) gap: /.test(text) ? above : [...above, { text, source }];
  });
  return [...[...notes.values()].flat(), ...code];
}
