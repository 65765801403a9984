// What speaks for and against an answer: where its values stand in the source, and every reason to doubt it.
import { distinct, type Json, type Path } from "@loopwright/base";
import type { NodeEvents } from "@loopwright/models";
import type { Answer, Doubt, Evidence, Span } from "./answer.ts";
import { confidenceOf } from "./confidence.ts";
import type { SourceDocument } from "./source/document.ts";
import { quotesIn, withoutQuotes } from "./source/quote.ts";
import { firstFrom, type Occurrence, overlap } from "./source/ranges.ts";
import type { Task } from "./task.ts";

const DISAGREEMENT = "The model's readings of the text do not agree on this.";

export function evidenceOf(answer: Answer<unknown>, task: Pick<Task<unknown>, "source" | "examples">): Evidence {
  const source: SourceDocument = task.source ?? { text: "" };
  const coverage = task.source && task.examples?.coverage(source.text, withoutQuotes(answer.quoted));
  const placed = quotesIn(answer.quoted).flatMap(({ path, quote }) => (quote.range ? { path, ...quote.range } : []));
  const breaks = [...source.text.matchAll(/\f/g)].map(({ index }) => ({ start: index, end: index + 1 }));
  const spans = placed.map(({ path, start, end: firstLineEnd, lastLineEnd }): Span => {
    const end = lastLineEnd ?? firstLineEnd;
    const span = { path, start, end, quote: source.text.slice(start, end) };
    return source.paged || breaks.length > 0 ? { ...span, page: firstFrom(breaks, start) + 1 } : span;
  });
  const kept = [
    ...answer.disputed.map((path) => ({ path, reason: DISAGREEMENT })),
    ...answer.doubts,
    ...otherReadings(placed, source.text),
    ...doubtsIn(source, spans),
  ];
  const doubts = distinct([...answer.leftOut.flatMap(({ doubt }) => doubt ?? []), ...kept]);
  return {
    spans,
    doubts,
    confidence: confidenceOf(answer, { spans, doubts }, coverage),
    rejected: answer.leftOut.map(({ path, value }) => ({ path, value })),
    unsure: distinct(kept.map(({ path }) => path)),
  };
}

function otherReadings(placed: readonly (Occurrence & { path: Path })[], text: string): Doubt[] {
  const parts = new Map<number | undefined, number>();
  for (const { partOf } of placed) parts.set(partOf?.start, (parts.get(partOf?.start) ?? 0) + 1);
  return placed.flatMap(({ path, doubt, partOf }) => {
    const isLonePart = partOf && parts.get(partOf.start) === 1;
    const reason = isLonePart ? `This may be only a part of "${text.slice(partOf.start, partOf.end)}".` : doubt;
    return reason ? { path, reason } : [];
  });
}

/** The doubts that come from how a document was read: its parts that were left out, and values from unsure OCR. */
function doubtsIn({ unsure = [], unread = [] }: Omit<SourceDocument, "text">, spans: readonly Span[]): Doubt[] {
  const blurred = spans.filter((span) => unsure.some((range) => overlap(range, span)));
  return [
    ...unread.map((reason) => ({ path: [], reason })),
    ...blurred.map(({ path, quote }) => ({ path, reason: `The scan is not clear at ${JSON.stringify(quote)}.` })),
  ];
}

/** The fields that the last `heal` event gains. Its `output` is from before the schema's transforms, so it is JSON. */
export function evidenceEvent<T>(task: Task<T>, answer: Answer<T>): Partial<NodeEvents["heal"]> {
  const { source, into } = task;
  const { confidence, ...evidence } = evidenceOf(answer, task);
  return {
    ...(source && { source: source.text }),
    ...(into !== undefined && { into }),
    output: withoutQuotes(answer.quoted) as Json,
    ...evidence,
    ...(confidence !== undefined && { confidence }),
  };
}
