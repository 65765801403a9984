// What the page can do to runs. It hears back once the work is accepted, and then follows the run in the store.

import { createHash, randomUUID } from "node:crypto";
import { nextTurnId, turnOf } from "@loopwright/agents";
import { type Json, type JsonObject, schemaIssues } from "@loopwright/base";
import { depsOfUser, type RunEvent, type RunSummary, runQueue, type Workflow } from "@loopwright/engine";
import type { ServerOptions } from "../options.ts";
import { Refusal } from "./refusal.ts";
import { type Runs, tagOf } from "./runs.ts";

export type Limits = NonNullable<RunSummary["limits"]>;

/** The run to act on, and its tag when the person last saw it. */
export interface Target {
  id: string;
  seen: string | undefined;
}

export type Actions = ReturnType<typeof createActions>;

const changed = () =>
  new Refusal(409, "The run has changed since this page showed it, so nothing was done. Look at it again.");

/** A run keeps the limits that it was started with, except for those that the person has given anew. */
function limitsOf({ limits = {} }: RunSummary, given: Limits = {}): Limits {
  const budget = { ...limits.budget, ...given.budget };
  return { maxSteps: given.maxSteps ?? limits.maxSteps, budget: Object.keys(budget).length ? budget : undefined };
}

export function createActions({ store, workflow, agent, deps }: ServerOptions, runs: Runs) {
  const closing = new AbortController();
  const running = new Set<Promise<unknown>>();

  function ownWorkflow(verb: string) {
    if (!workflow) throw new Refusal(409, `To ${verb} a run, the inspector needs its workflow.`);
    return workflow;
  }

  async function ownRun(verb: string, { id, seen }: Target): Promise<RunSummary> {
    const { name } = ownWorkflow(verb).graph;
    const run = await runs.summary(id);
    if (run.workflow !== name) throw new Refusal(409, `Run "${id}" belongs to "${run.workflow}", not "${name}".`);
    if (seen !== undefined && seen !== tagOf(run)) throw changed();
    return run;
  }

  /** Gives the run's id at the first event of the type `acceptedAt`, or else when the work ends. A later failure shows in the stored run. */
  async function launch(
    user: string | undefined,
    work: (options: object) => Promise<unknown>,
    acceptedAt: RunEvent["type"] = "run.start",
  ) {
    const ownDeps = await depsOfUser("inspect", deps, user);
    return new Promise<string | undefined>((resolve, reject) => {
      const onEvent = (event: RunEvent) => {
        if (event.type === acceptedAt) resolve(event.runId);
      };
      const ended = work({ deps: ownDeps, signal: closing.signal, onEvent })
        .then(() => resolve(undefined), reject)
        .finally(() => running.delete(ended));
      running.add(ended);
    });
  }

  return {
    async start(input: JsonObject, limits: Limits) {
      const flow = ownWorkflow("start");
      return launch(undefined, async (options) =>
        flow.run?.(input as never, { ...options, ...limits, store } as never),
      );
    },

    /** Starts a session, or with `after` continues the one whose last turn that is. */
    async chat(message: string, after: Target | undefined) {
      if (!agent) throw new Refusal(409, "To chat, the inspector needs an agent as its `workflow`.");
      const last = after && (await ownRun("continue", after));
      const turn = last && turnOf(last.id);
      if (last && (!turn || last.status !== "done" || last.user !== undefined)) {
        throw new Refusal(409, `Run "${last.id}" is not a finished turn of a chat that the inspector can continue.`);
      }
      if (turn && (await runs.find(nextTurnId(turn.session, last)))) {
        throw new Refusal(409, "The conversation has gone on since this page showed it, so the message was not sent.");
      }
      const session = agent.session({ store, id: turn?.session ?? `chat-${randomUUID().slice(0, 8)}` });
      return launch(undefined, (options) =>
        session.run(message, { ...options, budget: last?.limits?.budget } as never),
      );
    },

    async resume(target: Target, answers: JsonObject | undefined, given: Limits) {
      const run = await ownRun("resume", target);
      const limits = limitsOf(run, given);
      const flow = ownWorkflow("resume");
      // An answer can still be refused after the run has started, when the node checks it with its own schema.
      const acceptedAt = answers ? "answer" : "run.start";
      await launch(
        run.user,
        (options) => flow.resume(target.id, { ...options, ...limits, answers, store } as never),
        acceptedAt,
      );
      return target.id;
    },

    async fork(id: string, after: number, state: JsonObject | undefined) {
      const run = await ownRun("fork", { id, seen: undefined });
      const replaceState = (draft: Record<string, unknown>) => {
        for (const key of Object.keys(draft)) if (state && !Object.hasOwn(state, key)) delete draft[key];
        Object.assign(draft, state);
      };
      const edit = state && replaceState;
      const own = { ...limitsOf(run), user: run.user, after, edit, store };
      return launch(run.user, (options) => ownWorkflow("fork").fork(id, { ...options, ...own } as never));
    },

    async signal(target: Target, name: string, body: Json) {
      const summary = await ownRun("signal", target);
      const { id, waits } = (await runs.load(summary)).run;
      const wait = waits?.find((wait) => wait.kind === "signal" && wait.name === name);
      if (!wait) throw new Refusal(409, `Run "${id}" is not waiting for the signal "${name}".`);
      // A signal that does not fit would be stored and then rejected by the run, so it is checked here first.
      const issues = schemaIssues(body, wait.schema);
      if (issues.length)
        throw new Refusal(400, `The signal does not fit: ${issues.map(({ message }) => message).join(" ")}`, issues);

      // The same signal from the same view of the run is stored once, however often it is sent.
      const key = createHash("sha256")
        .update(JSON.stringify([tagOf(summary), name, body]))
        .digest("hex");
      const queue = runQueue(store);
      const { status } = await queue.signal(id, name, body, { key });
      if (status === "late") throw new Refusal(409, "The deadline for this signal has passed, so it does not count.");
      // If a worker takes the run first, it handles the signal. A cluster's run is always left to its workers.
      if (summary.runner) return id;
      await launch(summary.user, (options) => queue.take(workflow as Workflow, id, options)).catch((error) => {
        if (error?.code !== "run_busy") throw error;
      });
      return id;
    },

    async cancel({ id, seen }: Target) {
      // A live run's tag changes with each step, so for one that was seen live it is enough that it is the same run.
      const wasLive = seen !== undefined && /-(running|queued)$/.test(seen);
      const run = await ownRun("cancel", { id, seen: wasLive ? undefined : seen });
      if (wasLive && !seen.startsWith(`${run.createdAt}-`)) throw changed();
      if (!(await runQueue(store).cancel(id))) throw new Refusal(409, "The run has ended already.");
      return id;
    },

    async close() {
      closing.abort();
      await Promise.all(running);
    },
  };
}
