// The loop of a run or a nested run: it takes steps until the run ends, pauses, fails or is aborted.

import { messageOf, redactError, WorkflowError } from "@loopwright/base";
import { closeScope, openScope, Pause, type Scope, throwIfStopped } from "../context/scope.ts";
import { EngineError, withRun } from "../errors/errors.ts";
import { END, type NodeDefinition } from "../graph/definition.ts";
import { enforceBudgets } from "./budget.ts";
import { type Ending, progressOf, type Run } from "./run.ts";
import { takeStep } from "./step.ts";

const DONE: Ending = { status: "done" };

/** It never rejects. With `oneStep` it stops after the first step, as `workflow.step` does. */
export async function runToEnd(run: Run, signal: AbortSignal | undefined, oneStep = false): Promise<Ending> {
  const { position, definition, scope } = run;
  const stopWatching = signal && watch(signal, scope);
  openScope(scope);
  try {
    while (position.next !== END && scope.active) {
      await takeStep(run, definition.nodes.get(position.next) as NodeDefinition);
      if (oneStep) break;
    }
    throwIfStopped(scope);
    enforceBudgets(run);
    return DONE;
  } catch (thrown) {
    if (scope.stopped) return failedEnding(run, scope.stopped.reason);
    return thrown instanceof Pause ? { status: "paused", pausedFor: thrown.reasons } : failedEnding(run, thrown);
  } finally {
    closeScope(scope);
    stopWatching?.();
  }
}

export function failedEnding(run: Run, thrown: unknown): Ending & { error: WorkflowError } {
  const { next, trace } = run.position;
  const here = next === END ? trace.at(-1)?.node : next;
  // Anything else is the reason that the work around a nested run was stopped.
  const known =
    thrown instanceof WorkflowError ? thrown : new EngineError("aborted", messageOf(thrown), { cause: thrown });
  const details = {
    node: known.node ?? here,
    cause: redactError(known.cause, run.deps),
    refusal: known.refusal,
    issues: known.issues,
  };
  const error = withRun(new WorkflowError(known.code, known.message, details), progressOf(run));
  return { status: error.code === "aborted" ? "aborted" : "failed", error };
}

export function abortError({ reason }: AbortSignal): EngineError {
  return new EngineError("aborted", `The run was aborted: ${messageOf(reason)}`, { cause: reason });
}

// One listener for each signal, however many runs share it: Node warns at the eleventh.
const watchers = new WeakMap<AbortSignal, Set<Scope>>();

function abortAll(this: AbortSignal): void {
  for (const scope of watchers.get(this) ?? []) scope.stop(abortError(this));
}

function watch(signal: AbortSignal, scope: Scope): () => void {
  if (signal.aborted) scope.stop(abortError(signal));
  const scopes = watchers.get(signal) ?? new Set();
  watchers.set(signal, scopes.add(scope));
  signal.addEventListener("abort", abortAll);
  return () => {
    scopes.delete(scope);
    if (scopes.size === 0) signal.removeEventListener("abort", abortAll);
  };
}
