// Text from models and users, made safe for a terminal.
import { clip } from "@loopwright/base";

/** Control characters, and the marks that reorder the text around them. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const escapeCode = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Keeps line breaks and tabs. Any other control character is shown as its code, so the terminal does not obey it. */
export function escapeControls(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNSAFE, (found) => ("\n\t".includes(found) ? found : escapeCode(found)));
}

/** Escaped text on one line, cut to about `length` characters. */
export function oneLine(text: string, length = Infinity): string {
  return escapeControls(clip(text, length)).replace(/[\n\t]+/g, " ");
}

/** JSON that parses to the same value and is safe to print. */
export function safeJson(value: unknown, indent = 0): string {
  return escapeControls(JSON.stringify(value ?? null, null, indent));
}
