// Reads runs from the store for the page, loading a run's log again only when it has grown.
import { HTTPException } from "hono/http-exception";
import { type RunFilter, type RunStatus, type RunSummary, type Store, type StoredRun, WorkflowError } from "loopwright";
import type { Inspected } from "./options.ts";
import { pictureOf } from "./picture.ts";
import { type Step, type Timeline, timelineOf } from "./timeline.ts";
import type { RunList, RunView } from "./views.ts";

export const statuses: readonly RunStatus[] = ["running", "queued", "paused", "failed", "crashed", "aborted", "done"];

const RUNS_A_PAGE = 50;
const RUNS_KEPT = 3;

/** A crash writes nothing, so the revision alone would miss it. */
const tagOf = ({ createdAt, revision, status }: RunSummary) => `${createdAt}-${revision}-${status}`;

export function readerOf(store: Store, workflow: Inspected | undefined) {
  const kept = new Map<string, { run: StoredRun; timeline: Timeline }>();
  const missing = (what: string) => new HTTPException(404, { message: `The store has no ${what}.` });

  async function summary(id: string): Promise<RunSummary> {
    const [found] = await store.list({ id });
    if (found?.id !== id) throw missing(`run "${id}"`);
    return found;
  }

  async function load(id: string) {
    const run = await store.load(id);
    if (!run) throw missing(`run "${id}"`);
    const loaded = { run, timeline: timelineOf(run) };
    kept.delete(id);
    kept.set(id, loaded);
    for (const old of [...kept.keys()].slice(0, -RUNS_KEPT)) kept.delete(old);
    return loaded;
  }

  async function problem({ id, status, workflow: name }: RunSummary): Promise<string | undefined> {
    if (status === "done" || status === "running" || name !== workflow?.graph.name) return undefined;
    try {
      await workflow.check(id, { store });
      return undefined;
    } catch (error) {
      if (error instanceof WorkflowError && error.code === "incompatible_run") return error.message;
      throw error;
    }
  }

  return {
    async list(filter: RunFilter): Promise<RunList> {
      const runs = await store.list({ ...filter, limit: RUNS_A_PAGE + 1 });
      const counts = {} as RunList["counts"];
      for (const status of statuses) {
        counts[status] = (await store.list({ prefix: filter.prefix, status, limit: 100 })).length;
      }
      return {
        runs: runs.slice(0, RUNS_A_PAGE),
        more: runs.length > RUNS_A_PAGE,
        size: RUNS_A_PAGE,
        counts,
        workflow: workflow?.graph.name,
      };
    },

    problem: async (id: string) => problem(await summary(id)),

    /** Nothing, when the page already has the view with this tag. */
    async view(id: string, known: string | undefined): Promise<RunView | undefined> {
      const tag = tagOf(await summary(id));
      if (tag === known) return undefined;
      const cached = kept.get(id);
      const { run, timeline } = cached && tagOf(cached.run) === tag ? cached : await load(id);
      const { workflow: name, status, createdAt, updatedAt, usage, revision, error, questions } = run;
      const [opening] = run.events;
      const canAct = name === workflow?.graph.name;
      return {
        ...{ id, workflow: name, status, createdAt, updatedAt, usage, revision, error, questions, canAct },
        tag: tagOf(run),
        steps: run.trace.length,
        forkedFrom: opening?.type === "run.start" ? opening.forkedFrom : undefined,
        problem: await problem(run),
        picture: pictureOf(run, canAct ? workflow?.graph : undefined),
        rows: timeline.rows,
      };
    },

    /** A step as of the page's last view, so that a busy run is not loaded again for each of its parts. */
    async step(id: string, row: number): Promise<Step> {
      const step = kept.get(id)?.timeline.steps[row] ?? (await load(id)).timeline.steps[row];
      if (!step) throw missing(`such step in run "${id}"`);
      return step;
    },
  };
}
