// One step: run the node under its policy, check what it did, follow its edge, commit.
import { type Definition, END, type Stop } from "../definition.ts";
import { Fault, messageOf, toFailure, WorkflowError } from "../errors.ts";
import type { Revision } from "../state/diff.ts";
import { BadValue, type JsonObject, MAX_SIZE, seal, startWalk } from "../state/json.ts";
import { applyUpdate } from "../state/update.ts";
import { validateChanges } from "../state/validate.ts";
import type { TraceEntry } from "../types.ts";
import { quote, showValue, suggest } from "../wording.ts";
import { announce, announceCommitted, isObserved } from "./announce.ts";
import { refuseUnusedAnswers } from "./ask.ts";
import { enforceBudgets } from "./budget.ts";
import { NodeContext } from "./context.ts";
import { type Frame, note, Pause, Scope, within } from "./scope.ts";
import { keepBreathing, sleep, startDeadline } from "./time.ts";

const LONGEST_BACKOFF_MS = 30_000;
/** Other faults that pass through a node come from its own use of a store or of another run. */
const OF_THE_STEP = ["invalid_update", "write_conflict", "timeout"];

export async function takeStep(frame: Frame, stop: Stop): Promise<void> {
  const { position } = frame;
  const { name: node, policy } = stop;
  enforceBudgets(frame);
  if (position.trace.length >= frame.maxSteps) throw stepLimit(frame);

  let startedAt = performance.now();
  const breath = keepBreathing(frame, startedAt);
  if (breath) startedAt = await breath.then(() => frame.breathedAt);
  if (!frame.scope.active) return;

  let visit = openVisit(frame, stop);
  if (isObserved(frame)) announce(visit, { type: "node.start", node, state: position.state });

  let revision: Revision | undefined;
  let error: WorkflowError | undefined;
  for (let attempt = 1; !revision; attempt++) {
    try {
      revision = accept(visit, node, await attemptNode(visit, stop));
    } catch (thrown) {
      if (thrown instanceof Pause || !frame.scope.active) throw thrown;
      const fault = blame(node, thrown);
      if (attempt < (policy.maxAttempts ?? 1)) {
        announce(visit, { type: "node.retry", node, attempt, error: toFailure(fault) });
        await sleep(frame.run.playback ? 0 : backoff(policy.backoffMs ?? 200, attempt), frame.scope.signal);
        visit = openVisit(frame, stop);
      } else if (policy.onError !== undefined) {
        error = fault;
        revision = applyUpdate(position.state, undefined);
      } else throw fault;
    }
  }

  const { state, changes } = revision;
  if (frame.run.answers && !error) refuseUnusedAnswers(visit);
  const next = error ? (policy.onError as string) : await follow(frame.definition, stop, state);
  if (!frame.scope.active) return;

  const entry: TraceEntry = { node, next, changes, ms: performance.now() - startedAt };
  const before = { state: position.state, next: node, error: position.error };
  // The position moves in the same tick as the log, so that a retry of the node around a nested run sees both or neither.
  position.state = state;
  position.next = next;
  position.error = error && toFailure(error);
  position.trace.push(Object.freeze(error ? { ...entry, error: position.error } : entry));
  frame.error = error;
  frame.scope.forgetBelow();
  if (!isObserved(frame)) return;
  try {
    await announceCommitted(visit, { type: "node.end", state, ...(position.trace.at(-1) as TraceEntry) });
  } catch (fault) {
    Object.assign(position, before).trace.pop();
    throw fault;
  }
}

function openVisit(frame: Frame, { name, policy }: Stop): Scope {
  const { scope, position } = frame;
  const repeatable = scope.repeatable || (policy.maxAttempts ?? 1) > 1;
  return new Scope(frame, scope, String(position.trace.length), Object.freeze([...scope.path, name]), repeatable);
}

function attemptNode(visit: Scope, { name, node, policy: { timeoutMs } }: Stop): Promise<unknown> {
  const run = () => within(visit, () => node(visit.frame.position.state, new NodeContext(visit)));
  if (timeoutMs === undefined) return run();

  const problem = `Node ${quote(name)} took more than ${timeoutMs} ms. Raise "timeoutMs" in its policy if it needs longer.`;
  const deadline = startDeadline(timeoutMs, () => visit.stop(new Fault("timeout", problem)));
  visit.deadline = deadline;
  return run().finally(deadline.cancel);
}

/** `author` opens the error's message. */
export function asInvalidUpdate(error: unknown, author: string): unknown {
  return error instanceof BadValue
    ? new Fault("invalid_update", `${author} made a bad update: ${error.message}`)
    : error;
}

function accept(visit: Scope, node: string, update: unknown): Revision {
  const { frame } = visit;
  try {
    const revision = applyUpdate(frame.position.state, update);
    validateChanges(frame.definition.state, revision.state, revision.changes);
    frame.growth += revision.size;
    if (frame.growth > MAX_SIZE) {
      const walk = startWalk();
      seal(revision.state, walk);
      frame.growth = walk.size;
    }
    return revision;
  } catch (error) {
    // Kept, its branches' results would fail the same way after their code was mended.
    note(visit, { type: "$redo" });
    throw asInvalidUpdate(error, `Node ${quote(node)}`);
  }
}

function blame(node: string, thrown: unknown): WorkflowError {
  if (!(thrown instanceof Fault && OF_THE_STEP.includes(thrown.code))) {
    return new WorkflowError("node_failed", `Node ${quote(node)} failed: ${messageOf(thrown)}`, {
      node,
      cause: thrown,
    });
  }
  return new WorkflowError(thrown.code, thrown.message, { node, cause: thrown.cause });
}

/** Doubles with each attempt. Up to a quarter is taken off at random, so that runs that failed together part. */
function backoff(firstMs: number, attempt: number): number {
  return (
    Math.min(firstMs * 2 ** Math.min(attempt - 1, 30), Math.max(firstMs, LONGEST_BACKOFF_MS)) * (1 - Math.random() / 4)
  );
}

export async function follow({ stops }: Definition, { name, edge, targets }: Stop, state: JsonObject): Promise<string> {
  if (typeof edge === "string") return edge;
  let target: unknown;
  try {
    target = await edge(state);
  } catch (cause) {
    throw new Fault("invalid_edge", `The edge of node ${quote(name)} threw: ${messageOf(cause)}`, {
      node: name,
      cause,
    });
  }
  if (typeof target === "string" && (targets ? targets.includes(target) : target === END || stops.has(target)))
    return target;

  const problem = `The edge of node ${quote(name)} returned ${showValue(target)}, which is not ${targets ? `in its "to"` : "a node"}.`;
  const hint = suggest(typeof target === "string" ? target : "", targets ?? [...stops.keys(), END]);
  throw new Fault("invalid_edge", `${problem} ${hint}`, { node: name });
}

function stepLimit({ definition, position, maxSteps }: Frame): Fault {
  const recent = [...position.trace.slice(-5).map(({ node }) => node), position.next].map(quote).join(" → ");
  const problem = `Workflow ${quote(definition.name)} reached its limit of ${maxSteps} steps, going ${recent}.`;
  return new Fault("step_limit", `${problem} Check that the loop can end, or raise "maxSteps".`);
}
