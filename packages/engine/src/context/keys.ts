// The only module that writes and reads keys. Every piece of work in a run has one, and finds its kept results by it
// when its node runs again. Keys are stored, so a change here needs a new store format.
//
// A key, which is also an event's `scope`, is segments joined by "/":
//
//   3               the visit that is step 3 (from 0) of its run
//   r:name@hash#n   the nth record of that name and input. Likewise s: is a scope, q: a question, t: a sleep or a
//                   waitFor, w: a nested run, and g: a parallel or an each
//   b:name          a branch of a parallel
//   4@hash          item 4 of an each
//   r:…>s:…         a call that was made inside a record's function. After "r:…~1>", inside its second try
//   a:id            a question's answer, with its timeout at a:id/t:name#0
import type { Json } from "@loopwright/base";
import { hash } from "./hash.ts";

const LETTERS = { record: "r", scope: "s", question: "q", wait: "t", nested: "w", group: "g" } as const;

export type CallKind = keyof typeof LETTERS;

/** "/", "#", "@" and ">" have meanings in a key. */
const escapeName = (name: string) => name.replace(/[%/#@>]/g, encodeURIComponent);

export const visitSegment = (step: number) => String(step);

/** What the calls of one kind, name and input have in common. They are told apart by their number. */
export const callLabel = (prefix: string, kind: CallKind, name: string, input: Json | undefined) =>
  `${prefix}${LETTERS[kind]}:${escapeName(name)}${input === undefined ? "" : `@${hash(input)}`}`;

export const callSegment = (label: string, number: number) => `${label}#${number}`;

/** The label of a call's segment, if the call has no input and is not inside a record. */
export const labelWithNoInput = (segment: string) => /^([^@>]*)#\d+$/.exec(segment)?.[1];

/** Goes before the label of a call that a record's function makes on the scope whose key is `scopeKey`. */
export const insideRecordPrefix = (scopeKey: string, recordKey: string, earlierThrows: number) =>
  `${recordKey.slice(scopeKey.length + 1).replaceAll("/", ">")}${earlierThrows > 0 ? `~${earlierThrows}` : ""}>`;

export const branchSegment = (name: string) => `b:${escapeName(name)}`;

export const branchNameOf = (segment: string) => decodeURIComponent(segment.slice(2));

export const isParallelSegment = (segment: string) => segment.startsWith("g:parallel");

export const itemSegment = (index: number, item: Json) => `${index}@${hash(item)}`;

export const answerSegment = (questionId: string) => `a:${questionId}`;

export const timeoutSegment = (name: string) => callSegment(callLabel("", "wait", name, undefined), 0);

/** For the question of whether to run a record again. Each try that needs asking about is a question of its own. */
export const runAgainSegment = (tries: number) => callSegment("q:again", tries);

/** What the person sees is part of the id, so an answer can never be applied to anything else. */
export function questionId(scopeKey: string, segment: string, prompt: string, data?: Json, suggestion?: Json): string {
  return hash([scopeKey, segment, prompt, data ?? null, ...(suggestion === undefined ? [] : [suggestion])], 12);
}

/** Names a `waitFor` in the inbox. A scope that forgets its work and tries again makes a new wait under the same key. */
export const waitId = (key: string, until: number | undefined) => `${key} until ${until}`;

/** The `key` that a record's function receives. */
export const idempotencyKey = (runId: string, recordKey: string) => hash([runId, recordKey], 32);

export const joinKey = (key: string, segment: string) => (key === "" ? segment : `${key}/${segment}`);

export const splitKey = (key: string) => (key === "" ? [] : key.split("/"));

export const parentKey = (key: string) => key.slice(0, Math.max(0, key.lastIndexOf("/")));

export const isBelow = (key: string, outerKey: string) => key.startsWith(`${outerKey}/`);
