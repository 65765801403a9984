// Handing a run from one process to another through the store. Something else must tell a worker when to look.
import { Fault, toFailure, WorkflowError } from "../errors.ts";
import { checkRules, is, required } from "../options.ts";
import { BadValue, type JsonObject, seal } from "../state/json.ts";
import { type Claim, openJournal } from "../store/journal.ts";
import type { Entry, Offer } from "../store/log.ts";
import type { Position } from "../store/memo.ts";
import { createPacker, nothingSaid } from "../store/pack.ts";
import { guard } from "../store/store.ts";
import type { Resting, Store } from "../store/types.ts";
import type { ResumeOptions, RunResult } from "../types.ts";
import type { Workflow } from "../workflow.ts";
import { firstPosition, firstState, type Program, programs, STEP_RULES } from "./frame.ts";
import { claimOn, claimRun, loadRun, nextSeq, resume } from "./resume.ts";

type Answers = Pick<ResumeOptions, "answer" | "answers">;
type Limits = Pick<ResumeOptions, "maxSteps" | "budget">;

const LIMIT_RULES = { maxSteps: is.limit, budget: is.counters };

export interface RunQueue {
  /** Checks the input and stores it as a "queued" run. Gives its id. */
  add(workflow: Workflow, input: unknown, options?: Limits & { id?: string | undefined }): Promise<string>;
  /** Queues a run that `resume` would take, with its answers. The runner that takes it judges them. */
  requeue(workflow: Workflow, id: string, options?: Answers & Limits): Promise<void>;
  /**
   * Runs a queued or crashed run, within the limits that it was queued with.
   * An abort or a failure of the store puts it back in the queue. Gives `undefined` for
   * a run that has ended or paused, and rejects with `run_busy` for a live one.
   */
  take(
    workflow: Workflow,
    id: string,
    options?: Omit<ResumeOptions, keyof Answers | keyof Limits | "store" | "takeOver">,
  ): Promise<RunResult<unknown> | undefined>;
  /** Ends a run as aborted, wherever it is running. False if it had ended already. */
  cancel(id: string): Promise<boolean>;
}

export function runQueue(store: Store): RunQueue {
  checkRules("runQueue(store)", { store }, { store: required(is.store) });
  const { backend } = store;

  return {
    async add(workflow, input, options = {}) {
      checkRules("add()", options, { ...LIMIT_RULES, id: is.label });
      const { definition } = programOf(workflow);
      const { id = crypto.randomUUID(), maxSteps, budget } = options;
      const position = firstPosition(definition, firstState(definition, input));
      const { version, state, next: node } = position;
      const run = { id, workflow: definition.name };
      const claim = { backend, run, owner: crypto.randomUUID(), revision: 0, pack: createPacker(nothingSaid()) };
      const start = { type: "run.start", workflow: run.workflow, version, state, node, ...envelope(0) } as const;
      await leave(claim, position, "queued", { type: "$offer", maxSteps, budget }, start as Entry);
      return id;
    },

    async requeue(workflow, id, options = {}) {
      checkRules("requeue()", options, { ...LIMIT_RULES, answer: is.anything, answers: is.object });
      const { maxSteps, budget, ...rest } = options;
      const given = { store, ...sealAnswers(rest) };
      const { stored, answers, claim } = await claimRun(
        programOf(workflow).definition,
        await loadRun(backend, id),
        given,
      );
      const offered = Object.fromEntries([...(answers ?? [])].map(([key, { answer }]) => [key, answer]));
      await leave(claim, stored.position, "queued", {
        type: "$offer",
        answers: offered as JsonObject,
        maxSteps,
        budget,
      });
    },

    async take(workflow, id, options = {}) {
      const { budget: _, ...rules } = STEP_RULES;
      checkRules("take()", options, rules);
      const stored = await loadRun(backend, id);
      if (!["queued", "crashed", "running"].includes(stored.summary.status)) return undefined;
      return resume(programOf(workflow), stored, { ...options, ...limitsOf(stored.offered), store }, true);
    },

    async cancel(id) {
      if (["done", "failed", "aborted"].includes((await loadRun(backend, id)).summary.status)) return false;
      const owner = crypto.randomUUID();
      if (!(await guard(() => backend.claim(id, owner, undefined)))) return false;
      const stored = await loadRun(backend, id);
      const { position } = stored;
      const error = toFailure(new Fault("aborted", "The run was cancelled.", { node: position.next }));
      // With its questions closed, a late answer cannot revive it.
      const end = {
        type: "run.end",
        status: "aborted",
        questions: [],
        usage: position.usage,
        error,
        ...envelope(nextSeq(stored)),
      };
      await leave(claimOn(backend, stored, owner), position, "aborted", end as Entry, { type: "$offer" });
      return true;
    },
  };
}

const envelope = (seq: number) => ({ seq, time: Date.now(), path: [] as readonly string[], scope: "" });

function limitsOf({ maxSteps, budget = {} }: Offer): Limits {
  const caps = Object.entries(budget).map(([counter, cap]) => [counter, cap ?? Infinity]);
  return { maxSteps: maxSteps === null ? Infinity : maxSteps, budget: Object.fromEntries(caps) };
}

function programOf(workflow: Workflow): Program {
  const program = programs.get(workflow);
  if (program) return program;
  throw new WorkflowError("invalid_input", "This needs what workflow() returned, from the same copy of Loopwright.");
}

function sealAnswers(options: Answers): Answers {
  try {
    return seal(options) as Answers;
  } catch (error) {
    throw error instanceof BadValue ? new WorkflowError("invalid_answer", error.message) : error;
  }
}

/** Writes `first`, if there is one, and `last`, then gives up the claim. */
async function leave(claim: Claim, { trace, usage }: Position, status: Resting, last: Entry, first?: Entry) {
  const journal = openJournal(
    claim,
    () => ({ steps: trace.length, usage }),
    () => {},
  );
  if (first) {
    journal.add(first);
    // `finish` waits for this write, and throws its failure.
    journal.commit();
  }
  await journal.finish(status, last);
}
