// Gathers from a run what a reviewer needs beside a question: the reasons, the source and the quotes.
import { field, isEqual, isObject, type Json, leavesOf, showPath, tryParseJson, valueAt } from "@loopwright/base";
import { firstStateOf, keyOf } from "@loopwright/batch";
import type { Question, RunEvent, StoredRun } from "@loopwright/engine";
import { mediaParts } from "@loopwright/models";
import { decisionOf, type ReviewData } from "@loopwright/nodes";
import type { Item } from "../../desk-views.ts";
import { partsOf } from "./open.ts";

type Asked = Extract<RunEvent, { type: "question" }>;
type Reading = Extract<RunEvent, { type: "heal" }>;

/** The question of a key, whether or not it is still open. */
export function askedIn(run: StoredRun, key: string): Asked | undefined {
  const { questionId } = partsOf(key);
  if (key !== keyOf(run, questionId)) return undefined;
  return run.events.findLast((event): event is Asked => event.type === "question" && event.id === questionId);
}

const PDF = "data:application/pdf;base64,";

/** Whether the event comes from the node, item or branch that asked. */
const isWithin = ({ scope }: RunEvent, asked: Asked) => `${scope}/`.startsWith(`${asked.scope}/`);

const reviewOf = (run: StoredRun, question: Question) =>
  decisionOf(run, question) && (question.data as unknown as ReviewData);

/** Code may add keys of its own to a model's answer before it asks, such as whether to accept it. */
const holds = (given: Json | undefined, output: Json | undefined) =>
  isObject(given) && isObject(output)
    ? Object.entries(output).every(([key, value]) => isEqual(given[key], value))
    : isEqual(given, output);

/**
 * The model's answer that a question is about. A wrong source is worse than none, so where a run has read several, the
 * question must hold that answer, or come from the same item or branch.
 */
function readingFor(run: StoredRun, asked: Asked): Reading | undefined {
  const all = run.events.filter(
    (event): event is Reading => event.type === "heal" && event.output !== undefined && event.seq < asked.seq,
  );
  const isShown = ({ output }: Reading) => holds(asked.suggestion ?? asked.data, output);
  const review = reviewOf(run, asked);
  if (review) return all.findLast((each) => isShown(each) && (each.source ?? review.text) === review.text);

  const sourced = all.filter(({ source }) => source !== undefined);
  const isOwn = (reading: Reading) => isWithin(reading, asked);
  const hasOneSource = (readings: Reading[]) => new Set(readings.map(({ source }) => source)).size === 1;
  const own = [sourced.filter(isOwn), sourced.filter(isShown), sourced].find(hasOneSource);
  return own?.findLast(isShown) ?? own?.at(-1);
}

/** The pictures and PDFs that the model was sent for a reviewed answer, as `data:` URLs. */
function attachedTo(run: StoredRun, asked: Asked): { url: string; name: string | undefined }[] {
  if (!decisionOf(run, asked)?.media) return [];
  const call = run.events.findLast(
    (event) => event.type === "model.start" && event.seq < asked.seq && isWithin(event, asked),
  );
  return mediaParts(call?.type === "model.start" ? call.messages : []).map((part) =>
    part.type === "file"
      ? { url: part.file.file_data ?? "", name: part.file.filename }
      : { url: part.image_url.url, name: undefined },
  );
}

export interface Source {
  text?: string | undefined;
  /** The path of the file with pages that the text was read from, or the name of the one in `pdf`. */
  file?: string | undefined;
  /** A PDF that the model was sent as it is, in base64. No text was read from it. */
  pdf?: string | undefined;
}

/** What a question is about. */
export function sourceOf(run: StoredRun, asked: Asked): Source {
  const { file, document = "" } = run.labels ?? {};
  // A folder's row has its document's text in its input.
  const texts = leavesOf(firstStateOf(run)).flatMap(([, value]) => (typeof value === "string" ? value : []));
  const rowText = file && texts.sort((a, b) => b.length - a.length)[0];
  const text = reviewOf(run, asked)?.text ?? readingFor(run, asked)?.source ?? rowText;
  if (rowText && text?.includes(rowText.trim()) && field(tryParseJson(document), "paged")) return { text, file };

  const read = run.records.findLast(({ name, value }) => name === "document" && field(value, "text") === text)?.value;
  if (field(read, "paged")) return { text, file: field(read, "file") as string | undefined };
  const sent = attachedTo(run, asked).find(({ url }) => url.startsWith(PDF));
  return sent ? { text, file: sent.name ?? "PDF", pdf: sent.url.slice(PDF.length) } : { text };
}

export function itemOf(run: StoredRun, asked: Asked): Item {
  const { prompt, schema, suggestion, until } = asked;
  const key = keyOf(run, asked.id);
  const review = reviewOf(run, asked);
  const reading = readingFor(run, asked);
  const { text: source, file } = sourceOf(run, asked);

  const doubts = holds(suggestion, reading?.output) ? (reading?.doubts ?? []) : [];
  const all = doubts.map(({ path, reason }) => ({ path, text: reason }));
  // A review gives each doubt as one sentence, which starts with its path.
  const placed = (text: string) => all.find((doubt) => text === `${showPath(doubt.path)}: ${doubt.text}`);
  const reasons = review?.reasons.map((text) => placed(text) ?? { path: [], text });
  const quotes = (reading?.spans ?? []).map(({ path, start, end }) => {
    return { path, start, end, value: valueAt(reading?.output, path) ?? null };
  });

  return {
    ...{ key, prompt, schema, suggestion, until, source, quotes },
    draftKey: review?.review ?? key,
    run: run.id,
    label: review ? (reading?.into ?? "answer") : "answer",
    reasons: reasons ?? all,
    pictures: attachedTo(run, asked).flatMap(({ url }) => (url.startsWith("data:image/") ? url : [])),
    likeliest: review?.likeliest ?? [],
    file: file?.split(/[\\/]/).at(-1),
    data: review || isEqual(asked.data, suggestion) ? undefined : without(source, asked.data),
    input: without(source, firstStateOf(run)),
  };
}

/** The value without what is empty or is shown as the source. */
function without(source: string | undefined, value: Json | undefined): Json | undefined {
  if (value === null || value === source || value === "" || isEqual(value, [])) return undefined;
  if (!isObject(value)) return value;
  const kept = Object.entries(value).filter(([, inner]) => inner !== source && !isEqual(inner, []));
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}
