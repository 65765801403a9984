// A batch gives a workflow only the text of a row's document. How the document was read goes with the run as a label,
// so that a source made from that text still has its pages and its weak places.
import type { SourceDocument } from "./document.ts";

interface Reading extends Omit<SourceDocument, "text"> {
  readonly length: number;
}

/** These keep the label within what a run can have. */
const MOST = { ranges: 200, sentences: 10, characters: 200 };

export function labelOfDocument({ text, paged, unsure = [], unread = [] }: SourceDocument): string {
  // Neighbours are joined, which can only add doubts.
  const size = Math.ceil(unsure.length / MOST.ranges);
  const ranges = unsure.flatMap(({ start }, index) =>
    index % size === 0 ? { start, end: unsure.slice(index, index + size).at(-1)?.end } : [],
  );
  const more = unread.length > MOST.sentences ? [`${unread.length - MOST.sentences} more parts were not read.`] : [];
  const sentences = unread.slice(0, MOST.sentences).map((sentence) => sentence.slice(0, MOST.characters));
  return JSON.stringify({ length: text.length, paged, unsure: ranges, unread: [...sentences, ...more] });
}

export function withReading(text: string, label: string | undefined): SourceDocument {
  const { length, ...reading } = readingIn(label);
  // Code has changed the text, so there is no telling where in it the weak places are.
  return length === text.length ? { text, ...reading } : { text, unread: weaknessesIn(label) };
}

/** What is in doubt about the document as a whole. */
export function weaknessesIn(label: string | undefined): string[] {
  const { unsure = [], unread = [] } = readingIn(label);
  return [...unread, ...(unsure.length > 0 ? ["Parts of the scan are not clear."] : [])];
}

/** A user may have given a run a label of the same name. */
function readingIn(label: string | undefined): Partial<Reading> {
  return label?.startsWith('{"length":') ? JSON.parse(label) : {};
}
