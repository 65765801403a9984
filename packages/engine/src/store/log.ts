// A stored run is a list of writes; a write is a list of entries (pack.ts has their text). Nothing is ever rewritten.
// An entry is one of:
//
//   an event   as listeners heard it, less `runId` and less `state`. Only the first run.start, and the first
//              nested.start of each nested run, keep their state. Every later state is that plus the `changes` of the
//              node.end events, so node.end is the commit of a step.
//   a note     $begin, $record, $throw, $threw, $branch, $forget or $redo, with the key that it is about (memo.ts). A
//              step's notes matter until that step is committed.
//   $usage     counters, added to the run and to each nested run around the key.
//   $migrate   the changes that fitted a stored state to newer code.
//   $offer     what was left for the next runner: answers by question id, for its schemas to judge, and limits.
//   $follows   first in the log of a run that follows another: how many of that run's writes this log may quote.
//
// A key, like an event's `scope`, is segments joined by "/":
//
//   3                 the visit that is step 3 (from 0) of its run
//   r:name@hash#n     the nth record of that name and input. s: is a scope, q: a question, w: a nested run,
//                     and g: a parallel or an each, whose branches follow as b:name or index@hash
//   r:…>s:…           work that a record's function started before its first await
//   a:id              a question's answer
//
// This is format 1. Stored runs must stay readable, so any change here, to keys, or to pack.ts needs a new number.
import type { RunEvent } from "../events.ts";
import { applyChanges, type Change } from "../state/changes.ts";
import type { Json, JsonObject } from "../state/json.ts";
import type { Failure, Usage } from "../types.ts";
import { addUsage } from "../usage.ts";
import {
  answerSegment,
  applyNote,
  childMemo,
  type Memo,
  type Note,
  type Position,
  parentKey,
  pose,
  setVersion,
  walk,
} from "./memo.ts";
import type { StoredRecord } from "./types.ts";

export const FORMAT = 1;

export interface Offer {
  readonly answers?: JsonObject;
  /** JSON has no Infinity, so `null` stands for it. */
  readonly maxSteps?: number | null | undefined;
  readonly budget?: Readonly<Record<string, number | null>> | undefined;
}

export type Entry =
  | RunEvent
  | (Note & { key: string })
  | { type: "$follows"; revision: number }
  | ({ type: "$offer" } & Offer)
  | { type: "$usage"; key: string; usage: Usage }
  | { type: "$migrate"; key: string; version: string | number; changes: readonly Change[] };

export interface Rebuilt {
  readonly memo: Memo;
  readonly position: Position;
  readonly events: RunEvent[];
  readonly records: StoredRecord[];
  readonly unfinished: Set<string>;
  readonly error: Failure | undefined;
  /** The last `$offer`, until a runner has had its say on it. */
  readonly offered: Offer;
}

/** Every state of one run or nested run, each built only when it is asked for. */
interface History {
  readonly changes: Change[];
  stateAfter(count: number): JsonObject;
}

function startHistory(first: JsonObject): History {
  const changes: Change[] = [];
  let last = { count: 0, state: first };
  return {
    changes,
    stateAfter(count) {
      const from = count >= last.count ? last : { count: 0, state: first };
      last = count === from.count ? from : { count, state: applyChanges(from.state, changes.slice(from.count, count)) };
      return last.state;
    },
  };
}

export function rebuild(runId: string, entries: readonly Entry[]): Rebuilt {
  const root: Memo = {};
  const histories = new Map<Position, History>();
  const events: RunEvent[] = [];
  const records: StoredRecord[] = [];
  const unfinished = new Set<string>();
  let error: Failure | undefined;
  let offered: Offer = {};

  const memoAt = (key: string) => (key === "" ? root : key.split("/").reduce(childMemo, root));
  const positionAt = (key: string) => memoAt(key).position as Position;
  const historyAt = (key: string) => histories.get(positionAt(key)) as History;

  /** Applies an event, and gives the history that its `state` comes from, if it has one. */
  function readEvent(event: RunEvent): History | undefined {
    const { scope } = event;
    if (event.type === "run.start" || event.type === "nested.start") {
      if (scope === "") error = undefined;
      if (!event.resumed) {
        const { workflow, version, state, node: next } = event;
        const position = { workflow, version, state, next, error: event.error, trace: [], usage: {} };
        memoAt(scope).position = position;
        histories.set(position, startHistory(state));
      }
      return historyAt(scope);
    }
    if (event.type === "node.start") return historyAt(parentKey(scope));
    if (event.type === "node.end") {
      const { node, next, changes, ms } = event;
      const position = positionAt(parentKey(scope));
      const history = histories.get(position) as History;
      position.trace.push(Object.freeze({ node, next, changes, ms, ...(event.error && { error: event.error }) }));
      position.next = next;
      position.error = event.error;
      for (const change of changes) history.changes.push(change);
      memoAt(parentKey(scope)).children = undefined;
      return history;
    }
    if (event.type === "question") {
      const { id, name, path, prompt, data, schema } = event;
      pose(childMemo(memoAt(scope), answerSegment(id)), {
        id,
        name,
        path,
        prompt,
        ...(data !== undefined && { data }),
        schema,
      });
    } else if (event.type === "answer") {
      childMemo(memoAt(scope), answerSegment(event.id)).done = { value: event.answer as Json };
    } else if (event.type === "run.end") {
      error = event.error;
      if (event.status !== "aborted" && error?.code !== "store_failed") offered = {};
      // A question that was not asked again has been replaced by another.
      const open = event.questions && new Set(event.questions.map(({ id }) => id));
      if (open) for (const [, memo] of walk(root)) if (!open.has(memo.question?.id ?? "")) memo.question = undefined;
    }
    return undefined;
  }

  for (const entry of entries) {
    if ("seq" in entry) {
      const history = readEvent(entry);
      const event = { ...entry, runId };
      if (history) {
        const count = history.changes.length;
        Object.defineProperty(event, "state", { enumerable: true, get: () => history.stateAfter(count) });
      }
      events.push(Object.freeze(event));
    } else if (entry.type === "$usage") {
      let memo: Memo | undefined = root;
      for (const segment of entry.key.split("/")) {
        if (memo?.position) addUsage(memo.position.usage, entry.usage);
        memo = memo?.children?.get(segment);
      }
    } else if (entry.type === "$offer") {
      offered = entry;
    } else if (entry.type === "$migrate") {
      setVersion(memoAt(entry.key), entry.version);
      for (const change of entry.changes) historyAt(entry.key).changes.push(change);
    } else if (entry.type !== "$follows") {
      applyNote(memoAt(entry.key), entry);
      if (entry.type === "$begin") unfinished.add(entry.key);
      if (entry.type === "$record" || (entry.type === "$throw" && entry.error)) {
        const { type: _, ...record } = entry;
        records.push({ ...record, seq: events.at(-1)?.seq ?? 0 });
        unfinished.delete(entry.key);
      }
    }
  }

  for (const [, { position }] of walk(root)) {
    const history = position && histories.get(position);
    if (history) position.state = history.stateAfter(history.changes.length);
  }
  return { memo: root, position: positionAt(""), events, records, unfinished, error, offered };
}
