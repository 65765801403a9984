// Tool servers are written in many languages, and their schemas hold those languages' regular expressions.

const POSIX_CLASSES: Readonly<Record<string, string>> = {
  alpha: "a-zA-Z",
  alnum: "a-zA-Z0-9",
  digit: "0-9",
  lower: "a-z",
  upper: "A-Z",
  space: "\\s",
  word: "\\w",
  xdigit: "0-9a-fA-F",
};
const ANCHORS: Readonly<Record<string, string>> = { "\\A": "^", "\\Z": "$", "\\z": "$" };
const FOREIGN_SYNTAX = /\\[wds]-|\\.|\(\?P<|\[:\w+:\]/gis;

/** The pattern for JavaScript's Unicode mode, or `undefined` if it uses syntax that has no equivalent there. */
export function toJavaScriptPattern(pattern: string): string | undefined {
  const translated = pattern.replace(FOREIGN_SYNTAX, translate);
  try {
    new RegExp(translated, "u");
    return translated;
  } catch {
    return undefined;
  }
}

function translate(written: string): string {
  if (written === "(?P<") return "(?<";
  if (written.startsWith("[:")) return POSIX_CLASSES[written.slice(2, -2)] ?? written;
  // `\_` and `\@` mean the character itself, as does the hyphen in `[\w-.]`.
  const lastAsHex = `\\x${written.charCodeAt(written.length - 1).toString(16)}`;
  if (written.length === 3) return written.slice(0, 2) + lastAsHex;
  return ANCHORS[written] ?? (/^\\[ -/:-@[-`{-~]$/.test(written) ? lastAsHex : written);
}
