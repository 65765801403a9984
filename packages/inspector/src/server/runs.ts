// Reads runs for the page. The last few stay in memory, and only their new writes are read from the store.

import { nextTurnId, turnOf } from "@loopwright/agents";
import { isAgentState } from "@loopwright/agents/runs";
import { distinct, WorkflowError } from "@loopwright/base";
import { findingsIn } from "@loopwright/batch";
import { type RunFilter, type RunStatus, type RunSummary, runReader, type StoredRun, tagOf } from "@loopwright/engine";
import type { ServerOptions } from "../options.ts";
import type { RunList, RunMarks, RunView } from "../views.ts";
import { pictureDrawer } from "./picture.ts";
import type { Step } from "./steps.ts";
import { Timeline } from "./timeline.ts";

const statuses: readonly RunStatus[] = ["running", "queued", "paused", "failed", "crashed", "aborted", "done"];

const RUNS_A_PAGE = 50;
const RUNS_IN_MEMORY = 4;

export interface OpenRun {
  run: StoredRun;
  timeline: Timeline;
  drawPicture: ReturnType<typeof pictureDrawer>;
}

export type Runs = ReturnType<typeof openRuns>;

export function openRuns({ store, workflow, agent }: ServerOptions) {
  const inMemory = new Map<string, { read: ReturnType<typeof runReader>; loaded?: OpenRun }>();
  const missing = (what: string) => new WorkflowError("run_not_found", `The store has no ${what}.`);
  const isOurs = (run: RunSummary) => run.workflow === workflow?.name;
  const find = async (id: string) => (await store.list({ id }))[0];

  async function summary(id: string): Promise<RunSummary> {
    const found = await find(id);
    if (!found) throw missing(`run "${id}"`);
    return found;
  }

  async function load(id: string): Promise<OpenRun> {
    const entry = inMemory.get(id) ?? { read: runReader(store, id) };
    inMemory.delete(id);
    inMemory.set(id, entry);
    for (const old of [...inMemory.keys()].slice(0, -RUNS_IN_MEMORY)) inMemory.delete(old);
    if (entry.loaded && tagOf(entry.loaded.run) === tagOf(await summary(id))) return entry.loaded;

    const run = await entry.read();
    if (!run) throw missing(`run "${id}"`);
    // An id can be used again once its run has been pruned.
    const earlier = entry.loaded?.run.createdAt === run.createdAt ? entry.loaded : undefined;
    entry.loaded = { ...(earlier ?? { timeline: new Timeline(), drawPicture: pictureDrawer() }), run };
    entry.loaded.timeline.update(run);
    return entry.loaded;
  }

  /** Why today's code could not resume the run. */
  async function problemOf(run: StoredRun): Promise<string | undefined> {
    if (run.status === "done" || run.status === "running" || !isOurs(run)) return undefined;
    try {
      await workflow?.check(run, { store });
      return undefined;
    } catch (error) {
      if (error instanceof WorkflowError && error.code === "incompatible_run") return error.message;
      throw error;
    }
  }

  /** A run can start or end between the two queries, so they are made again if they do not agree. */
  async function listAndCount({ status, offset = 0, ...filter }: RunFilter) {
    for (let tries = 1; ; tries++) {
      const runs = await store.list({ ...filter, status, offset, limit: RUNS_A_PAGE + 1 });
      const counted = await store.backend.count(filter);
      const total = status ? (counted[status] ?? 0) : Object.values(counted).reduce((sum, count) => sum + count, 0);
      if (tries === 3 || runs.length === Math.min(Math.max(0, total - offset), RUNS_A_PAGE + 1))
        return { runs, counted };
    }
  }

  return {
    summary,
    find,
    load,

    async list(filter: RunFilter): Promise<RunList> {
      const { runs, counted } = await listAndCount(filter);
      return {
        runs: runs.slice(0, RUNS_A_PAGE),
        more: runs.length > RUNS_A_PAGE,
        size: RUNS_A_PAGE,
        counts: Object.fromEntries(statuses.map((name) => [name, counted[name] ?? 0])) as RunList["counts"],
        workflow: workflow?.name,
      };
    },

    /** The list asks this of many runs, so it does not keep them in memory. Doubts are counted as in a batch's results. */
    async marks(id: string): Promise<RunMarks> {
      const run = inMemory.has(id) ? (await load(id)).run : await store.load(id);
      if (!run) throw missing(`run "${id}"`);
      const findings = findingsIn(run.events, run.labels?.document);
      const doubts = distinct(
        findings.flatMap(({ path: [node], doubts }) => doubts.map((doubt) => ({ node, ...doubt }))),
      );
      const questions = run.status === "paused" ? run.questions.length : 0;
      return { problem: await problemOf(run), questions, doubts: doubts.length };
    },

    /** Gives nothing if the page already has the view with the tag `known`. */
    async view(id: string, known: string | undefined, since: string | undefined): Promise<RunView | undefined> {
      if (tagOf(await summary(id)) === known) return undefined;
      const { run, timeline, drawPicture } = await load(id);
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
        isOutOfSteps: isAgentState(state) && state.status === "limit",
        workedMs: timeline.workedMs,
        unpriced: timeline.unpriced,
        forkedFrom: first?.type === "run.start" ? first.forkedFrom : undefined,
        picture: drawPicture(run, isOurs(run) ? workflow?.graph : undefined),
      };
      const nextTurn = turn && (await find(nextTurnId(turn.session, run)))?.id;
      // A chat that belongs to a server's user is theirs to continue.
      const canChat = !!agent && !!turn && isOurs(run) && nextTurn === undefined && run.user === undefined;
      return { ...view, nextTurn, canChat, problem: await problemOf(run) };
    },

    async step(id: string, row: number): Promise<Step> {
      const step = (await load(id)).timeline.steps[row];
      if (!step) throw missing(`such step in run "${id}"`);
      return step;
    },
  };
}
