// A recording's entries, found by key, and which of them today's code has come to.
import type { Call, Contents, Entry, Step } from "../recording/format.ts";
import { isInBranch, shapeOf, visitsAround } from "../recording/keys.ts";
import { fromPool } from "../recording/pool.ts";

type Of<T extends Entry["type"]> = Extract<Entry, { type: T }>;

function group(entries: readonly Entry[], label: (entry: Entry) => string): Map<string, Entry[]> {
  const groups = new Map<string, Entry[]>();
  for (const entry of entries) {
    const name = label(entry);
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name)?.push(entry);
  }
  return groups;
}

export type Tape = ReturnType<typeof createTape>;

export function createTape({ entries, pool, ending }: Contents) {
  const byKey = group(entries, ({ key }) => key);
  const byShape = group(entries, ({ key }) => shapeOf(key));
  const byVisit = group(entries, ({ key }) => visitsAround(key)[0] ?? "");
  const questionKeys = new Map(entries.flatMap((entry) => (entry.type === "question" ? [[entry.id, entry.key]] : [])));
  const places = new Map(entries.map((entry, place) => [entry, place]));
  const reached = new Set<string>();

  function peek<T extends Entry["type"]>(type: T, key: string): Of<T> | undefined {
    const entry = byKey.get(key)?.[0];
    return entry?.type === type ? (entry as Of<T>) : undefined;
  }

  function reach<T extends Entry["type"]>(type: T, key: string): Of<T> | undefined {
    reached.add(key);
    return peek(type, key);
  }

  /** A key that a retry came back to has several entries. They are played in turn, and the last one stands. */
  function take<T extends Entry["type"]>(type: T, key: string): Of<T> | undefined {
    const entry = reach(type, key);
    const queue = byKey.get(key) ?? [];
    if (queue.length > 1) queue.shift();
    return entry;
  }

  const stepsAround = (key: string): Step[] =>
    visitsAround(key).flatMap((visit) => byKey.get(visit)?.at(-1) ?? []) as Step[];

  /** Whether a step around `key` broke off. Its other branches then got only as far as their timing took them. */
  const brokeOff = (key: string) => stepsAround(key).some(({ error, next }) => error || (!next && ending !== "paused"));

  const isOwed = ({ key, optional }: Entry) => !optional && !reached.has(key) && !(isInBranch(key) && brokeOff(key));

  /** When a call's outcome is due, among those that wait together. */
  function placeOf(call: Call): number {
    if (call.cutOff) return Infinity;
    // Of two branches that throw at once, the first need not be the one that fails the step. The other gives way.
    const failure = stepsAround(call.key).findLast(({ error }) => error)?.error;
    const givesWay = call.error && failure && isInBranch(call.key) && !failure.message.includes(call.error.message);
    return (places.get(call) as number) + (givesWay ? entries.length : 0);
  }

  return {
    reach,
    take,
    stepsAround,
    brokeOff,
    answer: (id: string) => take("question", questionKeys.get(id) ?? "")?.answer,
    placeOf,
    value: (ref: Parameters<typeof fromPool>[1]) => fromPool(pool, ref),

    /** The recorded work that `key` would be, if it had the same input. */
    counterpart(key: string): Exclude<Entry, Step> | undefined {
      const waiting = byShape.get(shapeOf(key))?.filter((entry) => entry.type !== "step" && !reached.has(entry.key));
      return (waiting?.find(({ optional }) => !optional) ?? waiting?.[0]) as Exclude<Entry, Step> | undefined;
    },

    /** The first work directly inside this visit that today's code has left out. */
    missed: (visit: string) => byVisit.get(visit)?.find(isOwed),
  };
}
