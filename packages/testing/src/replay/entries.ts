// Finds a recording's entries by key, and keeps track of which of them today's code has reached.

import { groupBy } from "@loopwright/base";
import { parentKey } from "@loopwright/engine";
import type { Contents, RecordedEntry, StepEntry } from "../recording/format.ts";
import { isHealingAttempt, isInBranch, shapeOf, visitsAround } from "../recording/keys.ts";
import { fromPool } from "../recording/pool.ts";

/** The entries that have an input to compare. */
export type WorkWithInput = Of<"call" | "question" | "nested">;

type Of<T extends RecordedEntry["type"]> = Extract<RecordedEntry, { type: T }>;

const group = (entries: readonly RecordedEntry[], label: (entry: RecordedEntry) => string) =>
  new Map(groupBy(entries, label).map((members) => [label(members[0] as RecordedEntry), members]));

export type Entries = ReturnType<typeof indexEntries>;

export function indexEntries({ entries, pool, ending }: Contents) {
  const byKey = group(entries, ({ key }) => key);
  const byShape = group(entries, ({ key }) => shapeOf(key));
  const byVisit = group(entries, ({ key }) => visitsAround(key)[0] ?? "");
  const questionKeys = new Map(entries.flatMap((entry) => (entry.type === "question" ? [[entry.id, entry.key]] : [])));
  const orders = new Map(entries.map((entry, order) => [entry, order]));
  const lastTaken = new Map<string, RecordedEntry>();
  const reached = new Set<string>();
  /** The scopes in which today's code has made an attempt at an answer. */
  const healingScopes = new Set<string>();

  function peek<T extends RecordedEntry["type"]>(type: T, key: string): Of<T> | undefined {
    const entry = byKey.get(key)?.[0];
    return entry?.type === type ? (entry as Of<T>) : undefined;
  }

  function reach<T extends RecordedEntry["type"]>(type: T, key: string): Of<T> | undefined {
    reached.add(key);
    if (isHealingAttempt(key)) healingScopes.add(parentKey(key));
    return peek(type, key);
  }

  /** A key that a retry came back to has several entries. They are given in turn, and the last one is given from then on. */
  function take<T extends RecordedEntry["type"]>(type: T, key: string): Of<T> | undefined {
    const entry = reach(type, key);
    const queue = byKey.get(key) ?? [];
    if (queue.length > 1) queue.shift();
    if (entry) lastTaken.set(key, entry);
    return entry;
  }

  const stepsAround = (key: string): StepEntry[] =>
    visitsAround(key).flatMap((visit) => byKey.get(visit)?.at(-1) ?? []) as StepEntry[];

  /** Whether a step around `key` failed or was cut off. Its other branches then got only as far as their timing took them. */
  const endedEarly = (key: string) =>
    stepsAround(key).some(({ error, next }) => error || (!next && ending !== "paused"));

  function isLeftOut({ key, optional }: RecordedEntry): boolean {
    if (optional || reached.has(key) || (isInBranch(key) && endedEarly(key))) return false;
    // Today's code could use an earlier reply, so it had no need to ask again.
    return !(isHealingAttempt(key) && healingScopes.has(parentKey(key)));
  }

  return {
    peek,
    lastTaken: (key: string) => lastTaken.get(key),
    reach,
    take,
    stepsAround,
    endedEarly,
    takeQuestion: (id: string) => take("question", questionKeys.get(id) ?? ""),
    orderOf: (entry: RecordedEntry) => orders.get(entry) as number,
    value: (ref: Parameters<typeof fromPool>[1]) => fromPool(pool, ref),

    /** The recorded work that `key` would be, if it had the same input. */
    counterpart(key: string): WorkWithInput | undefined {
      const waiting = byShape
        .get(shapeOf(key))
        ?.filter((entry) => entry.type !== "step" && entry.type !== "failure" && !reached.has(entry.key));
      return (waiting?.find(({ optional }) => !optional) ?? waiting?.[0]) as WorkWithInput | undefined;
    },

    /** The first work directly inside this visit that today's code has left out. */
    leftOut: (visit: string) => byVisit.get(visit)?.find(isLeftOut),
  };
}
