// Everything that the stores have in common, on top of a backend.
import { Fault, messageOf, WorkflowError } from "../errors.ts";
import { checkRules, is } from "../options.ts";
import { quote } from "../wording.ts";
import { type Entry, FORMAT, type Rebuilt, rebuild } from "./log.ts";
import { openQuestions } from "./memo.ts";
import { nothingSaid, type Said, unpack } from "./pack.ts";
import type { Backend, RunSummary, Store, StoreOptions } from "./types.ts";

const FILTER_RULES = {
  id: is.label,
  prefix: is.label,
  workflow: is.label,
  status: is.oneOf("queued", "running", "crashed", "paused", "done", "failed", "aborted"),
};
const AGE = { wanted: "a number from 0", test: (value: unknown) => typeof value === "number" && value >= 0 };

export function createStore(backend: Backend): Store {
  return {
    backend,

    async list(filter = {}) {
      checkRules("list()", filter, { ...FILTER_RULES, limit: is.count, offset: is.count });
      return guard(() => backend.list(filter));
    },

    async load(id) {
      const run = await readRun(backend, id);
      if (!run) return undefined;
      const { summary, position, memo, events, records, error } = run;
      const { version, state, next, trace, usage } = position;
      const questions = openQuestions(memo).map(({ question }) => question);
      const steps = trace.length;
      return {
        ...summary,
        steps,
        usage,
        version,
        state,
        next,
        trace,
        questions,
        ...(error && { error }),
        events,
        records,
        unfinished: [...run.unfinished],
      };
    },

    async prune(options = {}) {
      checkRules("prune()", options, { ...FILTER_RULES, olderThanMs: AGE });
      const { olderThanMs, ...filter } = options;
      const cutoff = olderThanMs ? Date.now() - olderThanMs : Infinity;
      const removed: string[] = [];
      // Newest first, so a run goes before the one that it follows.
      for (const { id, updatedAt } of await guard(() => backend.list(filter))) {
        if (updatedAt <= cutoff && (await guard(() => backend.remove(id)))) removed.push(id);
      }
      return removed;
    },

    close: () => guard(() => backend.close()),
  };
}

/** Checks a store's options, and gives its lease. */
export function leaseOf(where: string, options: StoreOptions, more = {}): number {
  const leaseMs = { wanted: "from 1 to 2147483647 ms", test: (ms: unknown) => is.delay.test(ms) && Number(ms) >= 1 };
  checkRules(where, options, { leaseMs, ...more });
  return options.leaseMs ?? 15_000;
}

export function refuseNewerFormat(format: number, place: string): void {
  if (format <= FORMAT) return;
  const problem = `${place} has store format ${format}, and this Loopwright reads up to ${FORMAT}.`;
  throw new Fault("store_failed", `${problem} Upgrade Loopwright to open it.`);
}

/** Turns whatever a database throws into `store_failed`. */
export async function guard<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    if (cause instanceof WorkflowError) throw cause;
    throw new Fault("store_failed", `The store failed: ${messageOf(cause)}`, { cause });
  }
}

export function notFound(id: string): Fault {
  return new Fault(
    "run_not_found",
    `The store has no run ${quote(String(id))}. Check the id, and that this is the store that it ran on.`,
  );
}

export interface ReadRun extends Rebuilt {
  readonly summary: RunSummary;
  readonly said: Said;
}

export async function readRun(backend: Backend, id: string): Promise<ReadRun | undefined> {
  const log = await readLog(backend, id);
  return log && guard(async () => ({ ...rebuild(id, log.entries), summary: log.summary, said: log.said }));
}

/** A run's entries. They may quote the runs that it follows, so those are read first. */
export function readLog(backend: Backend, id: string) {
  return guard(async () => {
    const run = is.label.test(id) ? await backend.read(id) : undefined;
    if (!run) return undefined;
    const chain = [run];
    for (const { summary, texts } of chain) {
      if (summary.follows === undefined) break;
      const earlier = await backend.read(summary.follows);
      if (!earlier) throw new Error(`run ${quote(summary.id)} follows ${quote(summary.follows)}, which is missing`);
      const [{ revision }] = JSON.parse(texts[0] as string);
      chain.push({ summary: earlier.summary, texts: earlier.texts.slice(0, revision) });
    }

    const said = nothingSaid();
    let entries: Entry[] = [];
    for (const { texts } of chain.reverse()) {
      entries = texts.flatMap((text) => JSON.parse(text).map((packed: never) => unpack(packed, said)));
    }
    return { summary: run.summary, entries, said };
  });
}
