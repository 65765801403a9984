// What a run found in its sources, and what it was unsure of. Both are read from its `heal` events.
import { distinct, type Json } from "@loopwright/base";
import type { Document } from "@loopwright/documents";
import type { RunEvent } from "@loopwright/engine";
import { type Doubt, doubtsIn, type Span } from "@loopwright/nodes";

/** The answer of one call of `generate` or a recipe. Its paths are within `output`. */
export interface Finding {
  /** The node, and then any branch or item within it. */
  readonly path: readonly string[];
  readonly into?: string | undefined;
  readonly output: Json;
  readonly spans: readonly Span[];
  readonly doubts: readonly Doubt[];
}

/** How a row's document was read. Its run keeps this as a label, so that a finished row's file is not opened again. */
interface Reading extends Omit<Document, "text"> {
  readonly length: number;
}

/** These keep the label within what a run can have. */
const MOST = { ranges: 200, sentences: 10, characters: 200 };

export function labelOfDocument({ text, paged, unsure, unread }: Document): string {
  // Neighbours are joined, which can only add doubts.
  const size = Math.ceil(unsure.length / MOST.ranges);
  const ranges = unsure.flatMap(({ start }, index) =>
    index % size === 0 ? { start, end: unsure.slice(index, index + size).at(-1)?.end } : [],
  );
  const more = unread.length > MOST.sentences ? [`${unread.length - MOST.sentences} more parts were not read.`] : [];
  const sentences = unread.slice(0, MOST.sentences).map((sentence) => sentence.slice(0, MOST.characters));
  return JSON.stringify({ length: text.length, paged, unsure: ranges, unread: [...sentences, ...more] });
}

export function findingsIn(events: readonly RunEvent[], documentLabel: string | undefined): Finding[] {
  const reading: Reading | undefined = documentLabel === undefined ? undefined : JSON.parse(documentLabel);
  const findings = new Map<unknown, Finding>();
  let isPlaced = false;
  for (const event of events) {
    if (event.type !== "heal" || event.output === undefined) continue;
    const { path, into, output, source, spans = [], doubts = [] } = event;
    // The workflow had only the document's text, and so knew neither its pages nor its weak places.
    const own = source?.length === reading?.length ? reading : undefined;
    isPlaced ||= own !== undefined;
    // A node that runs again writes over its earlier answer.
    findings.set(into === undefined ? event : JSON.stringify([path, into]), {
      path,
      into,
      output,
      spans: own?.paged ? spans.map((span) => ({ page: 1, ...span })) : spans,
      doubts: distinct([...doubts, ...(own ? doubtsIn(own, spans) : [])]),
    });
  }
  if (!reading || isPlaced) return [...findings.values()];
  const reasons = [...reading.unread, ...(reading.unsure.length > 0 ? ["Parts of the scan are not clear."] : [])];
  const path = events.flatMap((event) => (event.type === "run.start" ? event.node : [])).slice(0, 1);
  return [
    ...findings.values(),
    { path, output: null, spans: [], doubts: reasons.map((reason) => ({ path: [], reason })) },
  ];
}
