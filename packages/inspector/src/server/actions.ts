// What the page can do to runs. It hears back once the work is accepted, and then follows the run in the store.

import { nextTurnId, turnOf } from "@loopwright/agents";
import { fingerprint, invalid, is, type Json, type JsonObject, schemaIssues, WorkflowError } from "@loopwright/base";
import { type RunEvent, type RunSummary, runQueue, tagOf, type Usage } from "@loopwright/engine";
import { createJobs, type Hooks } from "@loopwright/serve";
import type { ServerOptions } from "../options.ts";
import type { Runs } from "./runs.ts";

/** What the page sends. Each action reads only its own fields. */
export interface ActionRequest {
  id?: string;
  /** The run's tag when the person last saw it. */
  seen?: string;
  input?: JsonObject;
  message?: string;
  answers?: JsonObject;
  maxSteps?: number;
  budget?: Usage;
  /** For a fork: how many steps it keeps, and the state to go on from. */
  after?: number;
  state?: JsonObject;
  /** For a signal. */
  name?: string;
  body?: Json;
}

export const ACTION_RULES = {
  id: is.label,
  seen: is.text,
  input: is.object,
  message: is.text,
  answers: is.object,
  maxSteps: is.positiveInteger,
  budget: is.counters,
  after: is.count,
  state: is.object,
  name: is.label,
  body: is.anything,
};

export type Actions = ReturnType<typeof createActions>;

const cannot = (problem: string) => new WorkflowError("incompatible_run", problem);
const changed = () => cannot("The run has changed since this page showed it, so nothing was done. Look at it again.");

export function createActions({ store, workflow, agent, deps }: ServerOptions, runs: Runs) {
  // A run that fails shows its error in the page.
  const jobs = createJobs({ deps, graceMs: 0, onError() {} });
  const queue = runQueue(store);

  function ownWorkflow() {
    if (!workflow) throw cannot("To act on a run, the inspector needs its workflow.");
    return workflow;
  }

  async function ownRun({ id = "", seen }: ActionRequest): Promise<RunSummary> {
    const { name } = ownWorkflow();
    const run = await runs.summary(id);
    if (run.workflow !== name) throw cannot(`Run "${id}" belongs to "${run.workflow}", not "${name}".`);
    if (seen !== undefined && seen !== tagOf(run)) throw changed();
    return run;
  }

  /** Gives the run's id once it has sent an event of the type `acceptedAt`. */
  async function launch(user: string | undefined, work: (hooks: Hooks) => Promise<unknown>, acceptedAt = "run.start") {
    const isAccepted = ({ type }: RunEvent) => type === acceptedAt;
    return (await jobs.start({ user, isAccepted }, work).accepted)?.runId;
  }

  /** Each gives the id of the run that it has started, if it starts one. */
  const byName: Record<string, (request: ActionRequest) => Promise<unknown>> = {
    start: ({ input, maxSteps, budget }) =>
      launch(undefined, (hooks) => ownWorkflow().run(input, { ...hooks, maxSteps, budget, store })),

    /** Starts a session, or with an `id` continues the one whose last turn that is. */
    async chat({ message, id, seen }) {
      if (!agent) throw cannot("To chat, the inspector needs an agent as its `workflow`.");
      if (!message) throw invalid("The message is empty.");
      const last = id === undefined ? undefined : await ownRun({ id, seen });
      const turn = last && turnOf(last.id);
      if (last && (!turn || last.status !== "done" || last.user !== undefined)) {
        throw cannot(`Run "${last.id}" is not a finished turn of a chat that the inspector can continue.`);
      }
      if (turn && (await runs.find(nextTurnId(turn.session, last)))) {
        throw cannot("The conversation has gone on since this page showed it, so the message was not sent.");
      }
      const session = agent.session({ store, id: turn?.session ?? `chat-${crypto.randomUUID().slice(0, 8)}` });
      return launch(undefined, (hooks) => session.run(message, { ...hooks, budget: last?.limits?.budget }));
    },

    async resume({ answers, maxSteps, budget, ...target }) {
      const { id, user } = await ownRun(target);
      const own = { answers, maxSteps, budget, store };
      // An answer can still be refused after the run has started, when the node checks it with its own schema.
      await launch(user, (hooks) => ownWorkflow().resume(id, { ...hooks, ...own }), answers && "answer");
    },

    async fork({ id: given, after = 0, state }) {
      const { id, user } = await ownRun({ id: given });
      const replaceState = (draft: unknown) => {
        const edited = Object.assign(draft as Record<string, Json>, state);
        for (const key of Object.keys(edited)) if (state && !Object.hasOwn(state, key)) delete edited[key];
      };
      const own = { after, edit: state && replaceState, store };
      return launch(user, (hooks) => ownWorkflow().fork(id, { ...hooks, ...own }));
    },

    async signal({ name, body = null, ...target }) {
      const summary = await ownRun(target);
      const { id, waits } = (await runs.load(summary.id)).run;
      const named = waits?.filter((wait) => wait.kind === "signal" && wait.name === name) ?? [];
      // Waits of one name can differ in their schemas, and a signal goes to the first that it fits.
      const wait = named.find(({ schema }) => schemaIssues(body, schema).length === 0) ?? named[0];
      if (!wait) throw cannot(`Run "${id}" is not waiting for the signal "${name}".`);
      // A signal that does not fit would be stored and then rejected by the run, so it is checked here first.
      const issues = schemaIssues(body, wait.schema);
      const problem = `The signal does not fit: ${issues.map(({ message }) => message).join(" ")}`;
      if (issues.length) throw new WorkflowError("invalid_input", problem, { issues });

      // The same signal from the same view of the run is stored once, however often it is sent.
      const { status } = await queue.signal(id, wait.name, body, { key: fingerprint([tagOf(summary), name, body]) });
      if (status === "late") throw cannot("The deadline for this signal has passed, so it does not count.");
      // If a worker takes the run first, it handles the signal. A cluster's run is always left to its workers.
      if (summary.runner) return;
      await launch(summary.user, (hooks) => queue.take(ownWorkflow(), id, hooks)).catch((error) => {
        if (error?.code !== "run_busy") throw error;
      });
    },

    async cancel({ id, seen }) {
      // A live run's tag changes with each step, so for one that was seen live it is enough that it is the same run.
      const wasLive = seen !== undefined && /-(running|queued)$/.test(seen);
      const run = await ownRun({ id, seen: wasLive ? undefined : seen });
      if (wasLive && !seen.startsWith(`${run.createdAt}-`)) throw changed();
      if (!(await queue.cancel(run.id))) throw cannot("The run has ended already.");
    },
  };

  return { byName, close: jobs.close };
}
