// Searching a text, on the server and in the page alike.

export interface Range {
  start: number;
  end: number;
}

/** The first `limit` places where `search` occurs, in any case and with any spacing. */
export function findAll(text: string, search: string, limit = 1000): Range[] {
  const words = search
    .trim()
    .split(/\s+/)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const found: Range[] = [];
  if (!words[0]) return found;
  for (const match of text.matchAll(new RegExp(words.join("\\s+"), "giu"))) {
    if (found.push({ start: match.index, end: match.index + match[0].length }) >= limit) break;
  }
  return found;
}

/** The longest run of the words of `search` that `text` holds, or "" if it holds none that is worth showing. */
export function nearestPhrase(text: string, search: string): string {
  const words = search.trim().split(/\s+/).slice(0, 12);
  for (let length = words.length; length > 0; length--) {
    const phrases = words.slice(length - 1).map((_, from) => words.slice(from, from + length).join(" "));
    const found = phrases
      .sort((a, b) => b.length - a.length)
      .find((phrase) => phrase.length > 3 && findAll(text, phrase, 1).length);
    if (found) return found;
  }
  return "";
}

export const overlaps = (a: Range | undefined, b: Range | undefined) =>
  !!a && !!b && a.start < b.end && b.start < a.end;
