// Finds the passages of a reply that could be its answer, in one pass, knowing nothing of the schema.
//
// An intact item of a broken list is valid JSON too, and must not be taken for the whole answer. So the scan remembers
// the brackets of broken JSON, and marks every value inside them as unusable.
import type { Problem } from "@loopwright/models";
import { LIMITS, TOO_LARGE } from "../limits.ts";
import { type Parsed, parseValue } from "./parse.ts";
import { isQuote } from "./strings.ts";

export interface Passage {
  /** The value, or as much of it as could be read. */
  value: unknown;
  start: number;
  end: number;
  repairs: ReadonlySet<string>;
  /** When there are any, this passage cannot be the answer. */
  problems: Problem[];
  /** It may be only punctuation, like the citation [1] or the type string[]. */
  incidental: boolean;
}

export interface ScanResult {
  passages: Passage[];
  /** What follows the model's thinking, without white space or a code fence around it. */
  body: string;
  /** What makes the whole reply unusable. */
  fatal?: string | undefined;
}

interface Scan {
  readonly text: string;
  passages: Passage[];
  /** The open brackets of broken JSON. `owner` is that JSON, and passages from the index `before` on are inside it. */
  unclosed: { closer: string; before: number; owner: Passage | undefined }[];
  bodyStart: number;
  /** Where the last double quote outside any value was. */
  lastQuote: number;
}

const BRACKET_QUOTE_OR_TAG = /<\/?(?:think|thinking|thought|reasoning|scratchpad)>|\[\/?think\]|[[\]{}"”]/gi;
const CUT = "The reply ends in the middle of its JSON. Send the whole answer.";
const FRAGMENT = "This is a piece of a larger structure that is not valid JSON. Check the brackets and quotes.";
/** What follows a value that was closed too early: an ellipsis, a key, or a comma and more JSON. */
const MORE_MEMBERS = /^(?:\.\.\.|…)|^\s*(?:["'“][^"'”\n]*["'”]\s*:|,\s*(?:["'“[{\d…-]|\.\.\.|\w+:|$))/;
/** How far around a value to look for signs that it is a fragment of broken JSON. A bound keeps the scan linear. */
const NEAR = 200;

export function findPassages(text: string): ScanResult {
  const scan: Scan = { text, passages: [], unclosed: [], bodyStart: 0, lastQuote: -1 };
  // A reply that is one quoted string may hold brackets and tags, which are then not the reply's own.
  const whole = loneScalar(text, 0);
  if (whole) return whole;
  const fatal = scanReply(scan);
  const afterThinking = scan.bodyStart > 0 ? loneScalar(text, scan.bodyStart) : undefined;
  return afterThinking ?? { passages: scan.passages, body: unfenced(text.slice(scan.bodyStart)), fatal };
}

function scanReply(scan: Scan): string | undefined {
  const { text } = scan;
  let at = 0;
  let count = 0;
  let values = 0;
  for (;;) {
    BRACKET_QUOTE_OR_TAG.lastIndex = at;
    const found = BRACKET_QUOTE_OR_TAG.exec(text);
    if (!found) return undefined;
    const [mark] = found;
    const from = at;
    at = found.index + mark.length;
    if (mark === '"' || mark === "”") scan.lastQuote = found.index;
    else if (++count > LIMITS.passages)
      return `The reply has more than ${LIMITS.passages} separate bracketed passages.`;
    else if (mark === "]" || mark === "}") closeBracket(scan, mark, found.index);
    else if (mark === "[" || mark === "{") {
      const parsed = parseValue(text, found.index, values);
      values = parsed.values;
      if (parsed.outcome === "cut") return CUT;
      if (parsed.outcome === "deep") return `The reply nests more than ${LIMITS.depth} levels deep.`;
      if (parsed.outcome === "large") return TOO_LARGE;
      if (parsed.outcome === "whole") addWhole(scan, parsed, found.index);
      else addBroken(scan, parsed, found.index);
      at = parsed.end;
    } else if (mark[1] === "/") {
      // Some chat templates put the opening tag in the prompt, so all that came before was thinking.
      Object.assign(scan, { passages: [], unclosed: [], bodyStart: at });
    } else {
      // A closing tag in quotes is only being talked about.
      const tag = `\\${mark[0]}/${mark.slice(1)}`;
      const closer = new RegExp(`(?<!["'\`])${tag}|${tag}(?!["'\`])`, "gi");
      closer.lastIndex = at;
      if (!closer.test(text)) return `The reply ends inside ${mark}. Close it, then give the answer.`;
      at = closer.lastIndex;
      if (from === scan.bodyStart && text.slice(from, found.index).trim() === "") scan.bodyStart = at;
    }
  }
}

function addWhole(scan: Scan, { value, end, repairs, problems }: Parsed, start: number): void {
  const { text } = scan;
  const before = text.slice(Math.max(0, start - NEAR), start);
  const after = text.slice(end, end + NEAR);
  const passage = {
    value,
    start,
    end,
    repairs,
    problems,
    incidental: isIncidental(before, text.slice(start, end), after),
  };
  if (isFragment(scan, before, after)) markFragment(passage);
  scan.passages.push(passage);
}

function isIncidental(before: string, source: string, after: string): boolean {
  const glued = /\w/.test(before.slice(-1)) && !/json$/i.test(before.slice(-4));
  if (source[0] === "{") return glued && source === "{}";
  if (glued || after[0] === "(") return true;
  if (source === "[ ]") return /[-*.] $/.test(before.slice(-2));
  if (!/^\[\d{1,3}\]$/.test(source)) return false;
  // A citation stands inside a sentence, or opens a footnote.
  const lead = before.slice(before.lastIndexOf("\n") + 1).trim();
  return lead === "" ? /^:? +\p{L}/u.test(after) : /[\p{L}\p{N}.,;)\]]/u.test(lead.slice(-1)) && !/json$/i.test(lead);
}

/** Whether a value that parsed is only a part of a larger, broken one. */
function isFragment({ unclosed, lastQuote }: Scan, before: string, after: string): boolean {
  // A quote that should have been escaped ended the string early, and a bracket inside it ended the value.
  if (isQuote(after[0]) && after[0] !== before.at(-1) && before.at(-1) !== "“") return true;
  if (MORE_MEMBERS.test(after)) return true;
  // It is a later item of a list, or the value of a key, in something that was never opened.
  const lead = before.trimEnd();
  if (/["\]}],$/.test(lead.slice(-2))) return true;
  if (lead.endsWith(":") && /(?:^|[\n,{])[ \t]*["'“][^"'”\n]*["'”] ?:$/.test(lead)) return true;
  const bracket = unclosed.at(-1);
  if (!bracket) return false;
  if (bracket.owner && lastQuote >= bracket.owner.end) return true;
  return /[,[{]/.test(lead.slice(-1)) || /^\s*[,\]}]/.test(after);
}

function addBroken(scan: Scan, { value, end, repairs, problems, closers, looksLikeJson }: Parsed, start: number): void {
  const { text, passages, unclosed } = scan;
  // A half-open range, such as [0, 10).
  if (text[end] === ")" && closers.length === 1 && closers[0] === "]") return;
  const bareList = /^\[[^[\]{}\n,]+,[^[\]{}\n]+\]/.test(text.slice(start, start + NEAR));
  const encoded = text.startsWith('\\"', end);
  const owner =
    looksLikeJson || bareList || encoded ? { value, start, end, repairs, problems, incidental: false } : undefined;
  if (owner) passages.push(owner);
  for (const closer of closers) unclosed.push({ closer, before: passages.length, owner });
}

function closeBracket(scan: Scan, closer: string, at: number): void {
  const { text, passages, unclosed } = scan;
  const bracket = unclosed.at(-1);
  if (bracket?.closer === closer) {
    unclosed.pop();
    if (bracket.owner) {
      // The broken passage takes in all that it encloses.
      bracket.owner.end = at + 1;
      passages.length = bracket.before;
    } else for (const passage of passages.slice(bracket.before)) markFragment(passage);
    // In {"code": "print("} else {")"} the first value only seems whole, and this is its real end.
    if (text[at - 1] === '"') for (const each of passages) if (text[each.end - 2] === '"') markFragment(each);
    return;
  }
  // Nothing opened this bracket. If JSON seems to lead up to it, the values before it were closed too early.
  for (const passage of passages) if (passage.end <= scan.lastQuote) markFragment(passage);
  const last = passages.at(-1);
  if (!last || at - last.end > NEAR) return;
  const between = text.slice(last.end, at).trim();
  if (between === "" ? text[last.end - 1] !== closer : /^[,']/.test(between)) markFragment(last);
}

function markFragment(passage: Passage): void {
  if (passage.problems.length === 0) passage.problems.push({ path: [], message: FRAGMENT });
}

/** A string, number or constant counts only when it is all that the reply says. */
function loneScalar(text: string, from: number): ScanResult | undefined {
  const body = unfenced(text.slice(from));
  if (body[0] === "{" || body[0] === "[") return undefined;
  const { outcome, value, end, repairs, problems } = parseValue(body, 0);
  if (outcome !== "whole" || end < body.length) return undefined;
  const start = text.indexOf(body, from);
  return { passages: [{ value, start, end: start + end, repairs, problems, incidental: false }], body };
}

function unfenced(text: string): string {
  const body = text.trim();
  const fence = /^```(?:[\w-]*[ \t]*\r?\n)?/.exec(body)?.[0];
  if (fence === undefined) return body;
  return body.slice(fence.length, body.endsWith("```") ? -3 : undefined).trim();
}
