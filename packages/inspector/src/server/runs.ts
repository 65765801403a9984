// Reads runs for the page. The last few stay in memory, and only their new writes are read from the store.

import { nextTurnId, turnOf } from "@loopwright/agents";
import { WorkflowError } from "@loopwright/base";
import { type RunFilter, type RunStatus, type RunSummary, runReader, type StoredRun } from "@loopwright/engine";
import type { ServerOptions } from "../options.ts";
import type { RunList, RunView } from "../views.ts";
import { pictureDrawer } from "./picture.ts";
import { Refusal } from "./refusal.ts";
import type { Step } from "./steps.ts";
import { Timeline } from "./timeline.ts";

export const statuses: readonly RunStatus[] = ["running", "queued", "paused", "failed", "crashed", "aborted", "done"];

const RUNS_A_PAGE = 50;
const RUNS_IN_MEMORY = 4;

/** Identifies a run as it is now. A crash writes nothing, so the revision alone would miss it. */
export const tagOf = ({ createdAt, revision, status }: RunSummary) => `${createdAt}-${revision}-${status}`;

export interface LoadedRun {
  run: StoredRun;
  timeline: Timeline;
  drawPicture: ReturnType<typeof pictureDrawer>;
}

export type Runs = ReturnType<typeof openRuns>;

export function openRuns({ store, workflow, agent }: ServerOptions) {
  const inMemory = new Map<string, { createdAt: number; latest: (tag?: string) => Promise<LoadedRun> }>();
  const missing = (what: string) => new Refusal(404, `The store has no ${what}.`);
  const isOurs = (run: RunSummary) => run.workflow === workflow?.graph.name;
  const find = async (id: string) => (await store.list({ id })).find((run) => run.id === id);

  async function summary(id: string): Promise<RunSummary> {
    const found = await find(id);
    if (!found) throw missing(`run "${id}"`);
    return found;
  }

  /** Gives a function that brings the run up to `tag`, or with none gives it as last read. Its calls take turns. */
  function follow(id: string) {
    const read = runReader(store, id);
    const [timeline, drawPicture] = [new Timeline(), pictureDrawer()];
    let loaded: LoadedRun | undefined;
    let queue: Promise<unknown> = Promise.resolve();
    async function update(tag: string | undefined): Promise<LoadedRun> {
      if (loaded && (tag === undefined || tag === tagOf(loaded.run))) return loaded;
      const run = await read();
      if (!run) throw missing(`run "${id}"`);
      timeline.update(run);
      loaded = { run, timeline, drawPicture };
      return loaded;
    }
    return (tag?: string) => {
      const result = queue.then(() => update(tag));
      queue = result.catch(() => {});
      return result;
    };
  }

  function load(now: RunSummary): Promise<LoadedRun> {
    const { id, createdAt } = now;
    const known = inMemory.get(id);
    // An id can be used again once its run has been pruned.
    const entry = known?.createdAt === createdAt ? known : { createdAt, latest: follow(id) };
    inMemory.delete(id);
    inMemory.set(id, entry);
    for (const old of [...inMemory.keys()].slice(0, -RUNS_IN_MEMORY)) inMemory.delete(old);
    return entry.latest(tagOf(now));
  }

  /** The run as the page last saw it, which spares a busy run a query for each of its parts. */
  const asLastRead = async (id: string) => inMemory.get(id)?.latest() ?? load(await summary(id));

  async function problemOf(run: RunSummary, stored: () => Promise<StoredRun | string>): Promise<string | undefined> {
    if (run.status === "done" || run.status === "running" || !isOurs(run)) return undefined;
    try {
      await workflow?.check((await stored()) as never, { store });
      return undefined;
    } catch (error) {
      if (error instanceof WorkflowError && error.code === "incompatible_run") return error.message;
      throw error;
    }
  }

  return {
    summary,
    find,
    load,
    asLastRead,

    async list({ status, offset, ...filter }: RunFilter): Promise<RunList> {
      const runs = await store.list({ ...filter, status, offset, limit: RUNS_A_PAGE + 1 });
      const counted = await store.backend.count(filter);
      return {
        runs: runs.slice(0, RUNS_A_PAGE),
        more: runs.length > RUNS_A_PAGE,
        size: RUNS_A_PAGE,
        counts: Object.fromEntries(statuses.map((name) => [name, counted[name] ?? 0])) as RunList["counts"],
        workflow: workflow?.graph.name,
      };
    },

    /** The list asks this of many runs, so it keeps none in memory: they would push out the open one. */
    async problem(id: string): Promise<string | undefined> {
      const now = await summary(id);
      return problemOf(now, async () => (inMemory.has(id) ? (await load(now)).run : id));
    },

    /** Gives nothing if the page already has the view with the tag `known`. */
    async view(id: string, known: string | undefined, since: string | undefined): Promise<RunView | undefined> {
      const now = await summary(id);
      if (tagOf(now) === known) return undefined;
      const { run, timeline, drawPicture } = await load(now);
      const { state, trace, events, records, unfinished, next, version, waits = [], ...rest } = run;
      const [first] = events;
      const turn = run.status === "done" ? turnOf(id) : undefined;
      const view = {
        ...rest,
        ...timeline.rowsSince(since),
        waits,
        tag: tagOf(run),
        cursor: timeline.cursor,
        canAct: isOurs(run),
        workedMs: timeline.workedMs,
        unpriced: timeline.unpriced,
        forkedFrom: first?.type === "run.start" ? first.forkedFrom : undefined,
        picture: drawPicture(run, isOurs(run) ? workflow?.graph : undefined),
      };
      const nextTurn = turn && (await find(nextTurnId(turn.session, run)))?.id;
      // A chat that belongs to a server's user is theirs to continue.
      const canChat = !!agent && !!turn && isOurs(run) && nextTurn === undefined && run.user === undefined;
      return { ...view, nextTurn, canChat, problem: await problemOf(run, async () => run) };
    },

    async step(id: string, row: number): Promise<Step> {
      const step = (await asLastRead(id)).timeline.steps[row] ?? (await load(await summary(id))).timeline.steps[row];
      if (!step) throw missing(`such step in run "${id}"`);
      return step;
    },
  };
}
