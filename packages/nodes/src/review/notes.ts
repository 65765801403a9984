// What the store knows of a node besides its checked answers: how it is set up, how its examples did in
// cross-validation, and how sure its latest answers were. None of it holds any text of a user's.
import { sameJson } from "@loopwright/base";
import { collection, type Store } from "@loopwright/engine";
import { nameOf } from "./checked.ts";
import { readAll } from "./copy.ts";
import type { Check } from "./cutoff.ts";
import type { Place, Setup } from "./types.ts";

/** How an example did when the classifier was fitted without it. `text` is a fingerprint. */
export type ExampleCheck = Check & { text: string };

const MOST_RECENT = 1000;

/** Confidences are written this many at a time, once a process has made that many. */
const AT_A_TIME = 25;

const unwritten = new WeakMap<object, Map<string, { waiting: number[]; written: number }>>();

export async function readNotes(store: Store, place: Place) {
  const name = nameOf("notes", place);
  const all = await readAll<unknown>(store, name);
  const note = <T>(id: string) => all.find((each) => each.id === id)?.value as T | undefined;
  const put = (id: string, value: unknown) => collection(store, name).put(id, value);

  return {
    /** The same object for as long as no note changes. */
    all,
    /** That of the node's latest run. */
    setup: note<Setup>("setup"),
    examples: (id: string | undefined) => note<ExampleCheck[]>(`examples ${id}`),
    recent: (version: string) => note<number[]>(`recent ${version}`) ?? [],

    async keepSetup(setup: Setup) {
      if (!sameJson(note("setup"), setup)) await put("setup", setup);
    },

    keepExamples: (id: string, checks: readonly ExampleCheck[]) => put(`examples ${id}`, checks),

    /** They are a sample, so it does no harm that one process may write over another's. */
    async keepConfidence(version: string, confidence: number) {
      const byNode = unwritten.get(store.backend) ?? new Map();
      unwritten.set(store.backend, byNode);
      const own = byNode.get(name + version) ?? { waiting: [], written: 0 };
      byNode.set(name + version, own);
      if (own.waiting.push(confidence) < Math.min(own.written, AT_A_TIME)) return;
      own.written += own.waiting.length;
      const recent = [...(note<number[]>(`recent ${version}`) ?? []), ...own.waiting.splice(0)];
      await put(`recent ${version}`, recent.slice(-MOST_RECENT));
    },
  };
}

export type Notes = Awaited<ReturnType<typeof readNotes>>;
