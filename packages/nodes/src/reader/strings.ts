// Quoted strings, in JSON's spelling and in the others that models use.

/** For each opening quote, what ends a run of plain characters. */
const STOPS: Readonly<Record<string, RegExp>> = {
  '"': /["\\]/g,
  "'": /['\\]/g,
  "“": /[“”\\]/g,
  "”": /[“”\\]/g,
  "‘": /[‘’\\]/g,
};

const ESCAPES: Readonly<Record<string, string>> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", "\\": "\\", "/": "/" };

/** Escapes of Python and JavaScript. They may mean a character or a literal backslash, and nothing tells which. */
const FOREIGN = /['\r\n]|x[\da-fA-F]{2}|U[\da-fA-F]{8}|u\{|0[0-7]{2}/y;
const UNICODE = /u[\da-fA-F]{4}/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids exactly these in a string
const CONTROL = /[\u0000-\u001f]/;

export interface Quoted {
  value: string;
  /** Just past the closing quote. */
  end: number;
  /** It holds a raw line break, tab or the like. */
  hasControl: boolean;
  /** It holds an escape such as `\n`, which was decoded. */
  hasEscape: boolean;
  /** It holds a backslash that begins no escape, as in `\d`, which was kept. */
  hasLoneBackslash: boolean;
  /** It can be read in two ways. */
  isAmbiguous: boolean;
}

export function isQuote(char: string | undefined): boolean {
  return char === '"' || char === "'" || char === "“" || char === "”" || char === "‘";
}

/** Reads the string whose opening quote is at `start`. Gives `undefined` when the text ends first. */
export function readString(text: string, start: number): Quoted | undefined {
  const quote = text[start] as string;
  const stops = STOPS[quote] as RegExp;
  const found: Quoted = {
    value: "",
    end: 0,
    hasControl: false,
    hasEscape: false,
    hasLoneBackslash: false,
    isAmbiguous: false,
  };
  // Joined at the end, since a string that is built from millions of pieces is slow to collect.
  const parts: string[] = [];
  let at = start + 1;
  for (;;) {
    stops.lastIndex = at;
    if (!stops.test(text)) return undefined;
    const stop = stops.lastIndex - 1;
    if (stop > at) {
      const run = text.slice(at, stop);
      found.hasControl ||= CONTROL.test(run);
      parts.push(run);
    }
    if (text[stop] !== "\\") {
      found.value = parts.join("");
      found.end = stop + 1;
      // In [“a", "b”] the straight quotes may be the ones that delimit.
      if (quote !== '"' && quote !== "'") found.isAmbiguous ||= /["']\s*[,:]\s*["']/.test(found.value);
      return found;
    }
    at = readEscape(text, stop + 1, quote, found, parts);
  }
}

/** What a string with no closing quote holds so far, without an escape or a surrogate pair that is half written. */
export function readOpenString(text: string, start: number): string | undefined {
  const written = text.slice(start).replace(/(\\\\)|\\(?:u[\da-fA-F]{0,3})?$/g, "$1");
  const closer = text[start] === "‘" ? "’" : text[start];
  return readString(written + closer, 0)?.value.replace(/[\ud800-\udbff]$/, "");
}

/** Adds the escape whose letter is at `at` to `parts`, notes its kind in `found`, and gives the position after it. */
function readEscape(text: string, at: number, quote: string, found: Quoted, parts: string[]): number {
  const letter = text[at] ?? "";
  if (letter === '"' || letter === quote) {
    parts.push(letter);
    return at + 1;
  }
  const simple = ESCAPES[letter];
  if (simple !== undefined) {
    parts.push(simple);
    found.hasEscape = true;
    return at + 1;
  }
  UNICODE.lastIndex = at;
  if (UNICODE.test(text)) {
    parts.push(String.fromCharCode(Number.parseInt(text.slice(at + 1, at + 5), 16)));
    found.hasEscape = true;
    return at + 5;
  }
  FOREIGN.lastIndex = at;
  found.isAmbiguous ||= FOREIGN.test(text);
  found.hasLoneBackslash = true;
  parts.push("\\");
  return at;
}
