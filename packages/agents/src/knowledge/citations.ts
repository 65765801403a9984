// How passages are shown to a model, and which of them its reply quotes.
import { distinct, type Json, tryParseJson } from "@loopwright/base";
import type { Message } from "@loopwright/models";
import { stringFinder } from "@loopwright/nodes";
import { z } from "zod";
import type { Toolbox } from "../tools/toolbox.ts";
import type { AgentState } from "../types.ts";
import type { Citation, Hit } from "./types.ts";

const Shown = z.object({ id: z.string(), page: z.number().optional(), text: z.string() });
type Shown = z.output<typeof Shown>;

const IN_QUOTATION_MARKS = /["“„«»「『]([^"“”„«»「」『』]+)["”“«»」』]/g;
/** Shorter text may stand in a passage by chance. In bytes, so that fewer Chinese characters do. */
const SHORTEST = { quote: 8, sentence: 24 };

/** Each passage is one line of JSON, so nothing in its text can pass for another passage or for the end of them. */
export function showPassages(hits: readonly Hit[]): string {
  if (hits.length === 0) return "The documents have nothing about this.";
  const lines = hits.map(({ id, page, headings, text }) =>
    JSON.stringify({ id, page, under: headings.join(" > ") || undefined, text }),
  );
  return ["Passages of the documents:", ...lines].join("\n");
}

/**
 * The passages in a request: those that were recalled, and those in the results of a search. The same line in a user's
 * message or another tool's result is none. It is undefined if the agent has no knowledge.
 */
export function passagesShown(
  { messages, recalled }: { messages: readonly Message[]; recalled: AgentState["recalled"] },
  sent: readonly Message[],
  { capabilities, entries }: Toolbox,
): Shown[] | undefined {
  const own = new Set<unknown>(capabilities.filter(({ hasPassages }) => hasPassages).map(({ id }) => id));
  if (own.size === 0) return undefined;
  const calls = messages.flatMap((message) => (message.role === "assistant" && message.tool_calls) || []);
  const searches = new Set(
    calls.filter((call) => own.has(entries.get(call.function.name)?.capability)).map(({ id }) => id),
  );
  const linesOfResults = (among: readonly Message[], ids?: Set<string>) =>
    among.flatMap((message) =>
      message.role === "tool" && (ids?.has(message.tool_call_id) ?? true) ? message.content.split("\n") : [],
    );
  // A result may have been cut to fit the context, or read again with another tool.
  const inView = new Set(linesOfResults(sent));
  const searched = linesOfResults(messages, searches).filter((line) => inView.has(line));
  const given = (recalled?.texts ?? []).flatMap(({ capability, text }) =>
    own.has(capability) ? text.split("\n") : [],
  );
  return distinct([...searched.reverse(), ...given]).flatMap((line) => Shown.safeParse(tryParseJson(line)).data ?? []);
}

/** What the reply has in quotation marks, and each whole sentence that it shares with a passage. */
export function citationsIn(output: Json, passages: readonly Shown[]): Citation[] {
  const texts = stringsIn(output);
  const quoted = texts.flatMap((text) => Array.from(text.matchAll(IN_QUOTATION_MARKS), (match) => match[1] ?? ""));
  const claims = [...longEnough(quoted, SHORTEST.quote), ...longEnough(texts.flatMap(sentencesOf), SHORTEST.sentence)];
  const inReply = finderOf(texts.join("\n"));

  const citations = passages.flatMap(({ text, ...place }) => {
    const inPassage = finderOf(text);
    const repeated = longEnough(sentencesOf(text), SHORTEST.sentence).filter((sentence) => inReply(sentence));
    const ranges = [...claims, ...repeated].flatMap((claim) => inPassage(claim) ?? []);
    return joinNeighbours(ranges, text).map(({ start, end }) => ({ ...place, quote: text.slice(start, end) }));
  });
  return [...new Map(citations.map((citation) => [JSON.stringify(citation), citation])).values()];
}

function stringsIn(value: Json): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(stringsIn) : [];
}

/** A line break inside a paragraph ends none. A heading is no sentence. */
function sentencesOf(text: string): string[] {
  const unwrapped = text.replace(/^#+ .*$/gm, "").replace(/(?<=\S) *\n(?=[\p{L}(])/gu, " ");
  return Array.from(new Intl.Segmenter("en", { granularity: "sentence" }).segment(unwrapped), ({ segment }) => segment);
}

/** Without list marks and the punctuation at their ends, which a writer fits to the sentence around a quote. */
function longEnough(texts: readonly string[], bytes: number): string[] {
  const trimmed = texts.map((text) => text.trim().replace(/^[->•] +|[.,;:!?…。]{1,4}$/g, ""));
  return trimmed.filter((text) => Buffer.byteLength(text) >= bytes);
}

type Range = { start: number; end: number };

/** Case, spacing, the style of quotation marks and Markdown's emphasis do not count. */
function finderOf(source: string): (text: string) => Range | undefined {
  const plain = (text: string) => text.replace(/[*`]/g, " ");
  const find = stringFinder(plain(source), false);
  return (text) => find(plain(text))[0];
}

function joinNeighbours(ranges: readonly Range[], text: string): Range[] {
  const joined: Range[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && !/[\p{L}\p{N}]/u.test(text.slice(last.end, start))) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined;
}
