// Runs a node under its policy: each attempt with its timeout, the waits between attempts, and `onError`.

import { failureOf, messageOf, quote, redactError, WorkflowError } from "@loopwright/base";
import { runWithContext } from "../context/context.ts";
import { visitSegment } from "../context/keys.ts";
import { isResultNotJson } from "../context/record.ts";
import { Pause, Scope } from "../context/scope.ts";
import { dropEscapedThrows } from "../context/throws.ts";
import { EngineError } from "../errors/errors.ts";
import { withCauses } from "../errors/thrown.ts";
import type { NodeDefinition } from "../graph/definition.ts";
import type { NextState } from "../state/diff.ts";
import { applyUpdate } from "../state/update.ts";
import { forgetThrows, markThrowsUnseen } from "../store/kept.ts";
import { emit } from "./emit.ts";
import { keyFormatOf } from "./key-format.ts";
import type { Run } from "./run.ts";
import { delay, startDeadline } from "./timers.ts";

const LONGEST_BACKOFF_MS = 30_000;
/** Other engine errors that pass through a node come from its own use of a store or of another run. */
const STEP_ERRORS = ["invalid_update", "write_conflict", "timeout", "step_limit"];

interface NodeOutcome {
  /** The scope of the last attempt. */
  readonly visit: Scope;
  readonly update: NextState;
  /** Present when every attempt failed and the node has an `onError`. The update is then empty. */
  readonly error?: WorkflowError;
}

/** `checkUpdate` gets what the node returned. If it throws, the attempt has failed. */
export async function runUnderPolicy(
  run: Run,
  node: NodeDefinition,
  checkUpdate: (visit: Scope, node: string, returned: unknown) => NextState,
): Promise<NodeOutcome> {
  const { name, policy } = node;
  let visit = openVisit(run, node);
  emit(visit, { type: "node.start", node: name, state: run.position.state });

  const attemptsUsed = (policy.maxAttempts ?? 1) > 1 ? (visit.kept.attemptsUsed ?? 0) : 0;
  for (let attempt = attemptsUsed + 1; ; visit = openVisit(run, node)) {
    const firstOrder = run.root.nextOrder;
    try {
      return { visit, update: checkUpdate(visit, name, await attemptNode(visit, node)) };
    } catch (thrown) {
      if (!run.scope.active) throw thrown;
      if (thrown instanceof Pause ? canGetFurther(visit, thrown, firstOrder) : dropEscapedThrows(visit, thrown)) {
        markThrowsUnseen(visit.kept);
        continue;
      }
      if (thrown instanceof Pause) throw thrown;
      if (visit.repeatable) forgetThrows(visit.kept);
      const error = toNodeError(visit, name, thrown);
      if (attempt >= (policy.maxAttempts ?? 1) || isResultNotJson(thrown)) {
        if (policy.onError === undefined) throw error;
        return { visit, update: applyUpdate(run.position.state, undefined), error };
      }
      emit(visit, { type: "node.retry", node: name, attempt, error: failureOf(error) });
      await delay(run.root.playback ? 0 : backoff(policy.backoffMs ?? 200, attempt), run.scope.signal);
      attempt++;
    }
  }
}

/** True if the pause blocked parallel work that could go on. A wait can last days, so the node then runs again first. */
function canGetFurther({ attempt }: Scope, pause: Pause, firstOrder: number): boolean {
  const involvesWait = attempt.hasWaited || pause.reasons.some(({ wait }) => wait);
  return involvesWait && attempt.wasRefused && attempt.latestOutcome >= firstOrder;
}

export function openVisit(run: Run, { path, policy }: NodeDefinition): Scope {
  const { scope, position } = run;
  const repeatable = scope.repeatable || (policy.maxAttempts ?? 1) > 1;
  const wholePath = run.parent ? Object.freeze(scope.path.concat(path)) : path;
  return new Scope(run, scope, visitSegment(position.trace.length), wholePath, repeatable);
}

function attemptNode(visit: Scope, { name, work, policy: { timeoutMs } }: NodeDefinition): Promise<unknown> {
  const callNode = () => runWithContext(visit, (ctx) => work(visit.run.position.state, ctx));
  if (timeoutMs === undefined) return callNode();

  const problem = `Node ${quote(name)} took more than ${timeoutMs} ms. Raise "timeoutMs" in its policy if it needs longer.`;
  const deadline = startDeadline(timeoutMs, () => visit.stop(new EngineError("timeout", problem)));
  visit.deadline = deadline;
  return callNode().finally(deadline.cancel);
}

function toNodeError(visit: Scope, node: string, caught: unknown): WorkflowError {
  const thrown = redactError(caught, visit.run.deps);
  if (thrown instanceof EngineError && STEP_ERRORS.includes(thrown.code)) {
    return new WorkflowError(thrown.code, thrown.message, { node, cause: thrown.cause, issues: thrown.issues });
  }
  const message = `Node ${quote(node)} failed: ${messageOf(thrown)}${failedItem(visit, thrown)}`;
  return new WorkflowError("node_failed", message, { node, cause: thrown });
}

/** Names the item of an `each` that threw, if one did. */
function failedItem(visit: Scope, thrown: unknown): string {
  // A recording of format 1 holds the message without this.
  if (visit.run.root.playback && keyFormatOf(visit.run) === 1) return "";
  const causes = withCauses(thrown);
  const parts = visit.attempt.failedParts.filter(({ error }) => causes.has(error));
  return parts.some(({ isItem }) => isItem) ? ` (in ${parts.map(({ label }) => label).join(" of ")})` : "";
}

/** Doubles with each attempt. Up to a quarter is taken off at random, so that runs that failed together spread out. */
function backoff(firstMs: number, attempt: number): number {
  const doubled = firstMs * 2 ** Math.min(attempt - 1, 30);
  return Math.min(doubled, Math.max(firstMs, LONGEST_BACKOFF_MS)) * (1 - Math.random() / 4);
}
