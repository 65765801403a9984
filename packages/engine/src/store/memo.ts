// What unfinished steps have done so far, as a tree in which a key is a path. A live run and a reader of its log build
// the same tree from the same notes.
import type { Json, JsonObject } from "../state/json.ts";
import type { Failure, Question, TraceEntry } from "../types.ts";
import type { Thrown } from "./types.ts";

/** Where a run, or a nested run, has got to. */
export interface Position {
  readonly workflow: string;
  version: string | number;
  state: JsonObject;
  /** The node to run, or "end". */
  next: string;
  /** The failure that `onError` sent to `next`. */
  error: Failure | undefined;
  readonly trace: TraceEntry[];
  readonly usage: Record<string, number>;
}

export interface Memo {
  children?: Map<string, Memo> | undefined;
  /** How many tries at a record have begun. */
  tries?: number | undefined;
  /** The last of them has not thrown. With no result either, it was cut off. */
  underWay?: boolean | undefined;
  /** What a record or a scope threw before its name came up again, and the count that its name had reached by then. */
  threw?: { error: Thrown; next: number } | undefined;
  /** A record's result, or an answer. */
  done?: { value?: Json | undefined } | undefined;
  /** A finished branch's changes, or a finished item's result. */
  branch?: { value?: Json | undefined } | undefined;
  question?: Question | undefined;
  position?: Position | undefined;
}

export type Note =
  | { type: "$begin" }
  | { type: "$record"; name: string; value?: Json | undefined }
  /** With no `error`, the work paused. */
  | { type: "$throw"; name: string; error?: Thrown | undefined }
  /** With no `error`, the call is being made again. */
  | { type: "$threw"; error?: Thrown; next?: number }
  | { type: "$branch"; value?: Json | undefined }
  /** Drops everything under the key. */
  | { type: "$forget" }
  /** Drops the finished branches under the key, and keeps their records. */
  | { type: "$redo" };

export function applyNote(memo: Memo, note: Note): void {
  if (note.type === "$begin") Object.assign(memo, { tries: (memo.tries ?? 0) + 1, underWay: true });
  else if (note.type === "$record") memo.done = { value: note.value };
  else if (note.type === "$throw") memo.underWay = false;
  else if (note.type === "$threw") memo.threw = note.error && { error: note.error, next: note.next as number };
  else if (note.type === "$branch") memo.branch = { value: note.value };
  else if (note.type === "$redo") for (const [, inner] of walk(memo)) inner.branch = undefined;
  else memo.children = undefined;
}

export function pose(memo: Memo, question: Question): void {
  Object.assign(memo, { question, done: undefined });
}

/** Finished branches speak of the old version's state, so they run again. */
export function setVersion(memo: Memo, version: string | number): void {
  const position = memo.position as Position;
  if (position.version !== version) applyNote(memo, { type: "$redo" });
  position.version = version;
}

export function childMemo(memo: Memo, segment: string): Memo {
  memo.children ??= new Map();
  const child = memo.children.get(segment) ?? {};
  memo.children.set(segment, child);
  return child;
}

export const joinKey = (key: string, segment: string) => (key === "" ? segment : `${key}/${segment}`);

export const parentKey = (key: string) => key.slice(0, Math.max(0, key.lastIndexOf("/")));

/** A name as it stands in a key, where "/", "#", "@" and ">" have meanings. */
export const escapeName = (name: string) => name.replace(/[%/#@>]/g, encodeURIComponent);

/** Where a question and its answer are kept, under the scope that asked. */
export const answerSegment = (id: string) => `a:${id}`;

/** `memo` and all below it, each with its key. */
export function* walk(memo: Memo, key = ""): Generator<[string, Memo]> {
  yield [key, memo];
  for (const [segment, child] of memo.children ?? []) yield* walk(child, joinKey(key, segment));
}

export function openQuestions(memo: Memo): { key: string; question: Question }[] {
  return [...walk(memo)].flatMap(([key, { question, done }]) => (question && !done ? [{ key, question }] : []));
}
