// A replay makes one pass, with no resumes. This drops or marks the entries that a later try at their step replaced.
import { parentKey } from "@loopwright/engine";
import type { Collected } from "./collect.ts";
import type { RecordedEntry } from "./format.ts";
import { isHealingAttempt, rootOf, shapeOf } from "./keys.ts";

export function toOnePass({ tries, resumed, caught }: Collected): RecordedEntry[] {
  const lastOfKey = new Map<string, RecordedEntry>();
  const lastTryOfWork = new Map<string, number>();
  for (const [entry, tried] of tries) {
    lastOfKey.set(entry.key, entry);
    if (!isCutOff(entry)) lastTryOfWork.set(workOf(entry.key), tried);
  }

  return [...tries].flatMap(([entry, tried]) => {
    // A step that was resumed is replayed once, with the outcomes of its last try.
    const wasResumed = resumed.has(rootOf(entry.key));
    if (wasResumed && lastOfKey.get(entry.key) !== entry && !caught.has(entry)) return [];
    const threwThenResumed = entry.type === "call" && entry.error && wasResumed;
    const replaced = tried < (lastTryOfWork.get(workOf(entry.key)) ?? 0);
    return replaced || threwThenResumed || isCutOff(entry) ? { ...entry, optional: true } : entry;
  });
}

const isCutOff = (entry: RecordedEntry) => entry.type === "call" && entry.cutOff !== undefined;

/** The same for the same work with other input. The attempts at one answer are one piece of work. */
const workOf = (key: string) => shapeOf(isHealingAttempt(key) ? parentKey(key) : key);
