import type { Position, Range } from "./protocol";

/** One replacement in a document. */
export interface Change {
  range: Range;
  text: string;
}

export function isBefore(a: Position, b: Position): boolean {
  return a.line < b.line || (a.line === b.line && a.character < b.character);
}

export function contains({ start, end }: Range, position: Position): boolean {
  return !isBefore(position, start) && !isBefore(end, position);
}

/** Returns where a range's text is after a change. What is inserted at its edges stays outside. */
export function moved({ start, end }: Range, change: Change): Range {
  const newStart = isBefore(start, change.range.start) ? start : after(start, change);
  if (isBefore(change.range.start, end) && !isBefore(end, change.range.end)) {
    return { start: newStart, end: after(end, change) };
  }
  const newEnd = isBefore(change.range.start, end) ? change.range.start : end;
  return { start: newStart, end: isBefore(newEnd, newStart) ? newStart : newEnd };
}

/** Moves a position that is not before a change. One inside it goes to the end of the new text. */
function after(position: Position, { range, text }: Change): Position {
  const lines = text.split("\n");
  const line = range.start.line + lines.length - 1;
  const character = (lines.length === 1 ? range.start.character : 0) + (lines.at(-1)?.length ?? 0);
  if (isBefore(position, range.end)) {
    return { line, character };
  }
  if (position.line === range.end.line) {
    return { line, character: character + position.character - range.end.character };
  }
  return { line: line + position.line - range.end.line, character: position.character };
}
