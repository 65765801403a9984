// Runs a workflow only to hear what its reviewed nodes answer. They ask nobody, and the run is deleted afterwards.
import { randomUUID } from "node:crypto";
import { type Failure, failureOf, type JsonObject } from "@loopwright/base";
import { type RunEvent, runQueue, type Store, type Usage, type Workflow } from "@loopwright/engine";
import { type Decision, TRIAL_LABELS } from "@loopwright/nodes";
import { runnerOf } from "../options.ts";
import type { Spending } from "../run/spending.ts";
import type { BatchOptions } from "../run/types.ts";

export interface Trial {
  readonly workflow: Workflow;
  readonly input: unknown;
  readonly user?: string | undefined;
  /** Once these nodes have ended, the run is stopped, since the rest may act on the world. */
  readonly steps: readonly string[];
}

export interface Answer {
  readonly decision: Decision;
  readonly path: readonly string[];
  /** The outermost workflow's state before the step, and after it unless the step failed. */
  readonly before: JsonObject;
  after?: JsonObject;
}

export async function tryOut(
  { workflow, input, user, steps }: Trial,
  options: BatchOptions & { store: Store },
  spending: Spending,
  signal: AbortSignal,
): Promise<{ answers: Answer[]; usage: Usage; error?: Failure }> {
  const id = `learn-${randomUUID()}`;
  const answers: Answer[] = [];
  const left = new Set(steps);
  const enough = new AbortController();
  let state: JsonObject = {};

  function onEvent(event: RunEvent): unknown {
    if (event.type === "run.start") state = event.state;
    if (event.type === "review") answers.push({ decision: event, path: event.path, before: state });
    if (event.type === "node.end" && event.path.length <= 1) {
      state = event.state;
      for (const answer of answers) answer.after ??= state;
      if (left.delete(event.node) && left.size === 0 && event.next !== "end") enough.abort();
    }
    return options.onEvent?.(event);
  }

  try {
    const hooks = { signal: AbortSignal.any([signal, enough.signal]), onEvent };
    const { usage, status } = await spending.meter(options, undefined, hooks, (metered) =>
      runnerOf(workflow, options).run(input, { ...metered, id, user, labels: TRIAL_LABELS }),
    );
    if (status === "paused") await runQueue(options.store).cancel(id);
    return { answers, usage };
  } catch (error) {
    signal.throwIfAborted();
    spending.noteError(error);
    return {
      answers,
      usage: Object(error).run?.usage ?? {},
      ...(!enough.signal.aborted && { error: failureOf(error) }),
    };
  } finally {
    await options.store.prune({ id });
  }
}
