// One step: run the node under its policy, check its update, pick the edge, commit.

import {
  type JsonObject,
  messageOf,
  quote,
  redactError,
  showValue,
  suggest,
  type WorkflowError,
} from "@loopwright/base";
import { refuseUnusedAnswers } from "../context/ask.ts";
import { runWithContext } from "../context/context.ts";
import { isPause, note, type Scope } from "../context/scope.ts";
import { EngineError, toFailure } from "../errors/errors.ts";
import { END, type NodeDefinition } from "../graph/definition.ts";
import type { NextState } from "../state/diff.ts";
import { MAX_SIZE, startWalk, toFrozenJson } from "../state/json.ts";
import { applyUpdate, asInvalidUpdate } from "../state/update.ts";
import { validateChanges } from "../state/validate.ts";
import { enforceBudgets } from "./budget.ts";
import { emitOnceStored, isObserved } from "./emit.ts";
import { type Compiled, FAILED } from "./machine.ts";
import { openVisit, runUnderPolicy } from "./policy.ts";
import type { Run } from "./run.ts";
import { yieldIfDue } from "./timers.ts";
import type { TraceEntry } from "./types.ts";

export async function takeStep(run: Run, node: NodeDefinition): Promise<void> {
  const { position, compiled } = run;
  enforceBudgets(run);
  if (position.trace.length >= run.maxSteps) throw stepLimit(run);
  await yieldIfDue(run);
  if (!run.scope.active) return;
  const startedAt = performance.now();

  const { visit, update, error } = await runUnderPolicy(run, node, checkUpdate);
  if (!error) refuseUnusedAnswers(visit);

  const outcome = error
    ? FAILED
    : typeof node.edge === "string"
      ? node.edge
      : await pickTarget(run, node, update.state);
  if (!run.scope.active) return;
  const next = nextNode(compiled, node, outcome);

  const entry = { node: node.name, next, changes: update.changes, ms: performance.now() - startedAt };
  await commitStep(visit, entry, update.state, error);
  run.actorLink?.(update.state, outcome as string);
}

function checkUpdate(visit: Scope, node: string, returned: unknown): NextState {
  const { run } = visit;
  try {
    const update = applyUpdate(run.position.state, returned);
    validateChanges(run.definition.state, update.state, update.changes);
    run.stateSize += update.size;
    if (run.stateSize > MAX_SIZE) {
      const walk = startWalk();
      toFrozenJson(update.state, walk);
      run.stateSize = walk.size;
    }
    return update;
  } catch (error) {
    // If its branches' results were kept, they would fail the same way after their code was fixed.
    note(visit, { type: "$redo" });
    throw asInvalidUpdate(error, `Node ${quote(node)}`);
  }
}

/** An edge's function runs as part of the visit, so that it can be aborted, and a model call in it counts. */
const pickTarget = (run: Run, node: NodeDefinition, state: JsonObject) =>
  runWithContext(openVisit(run, node), () => callEdge(node, state));

/** What the node's edge gives for this state. */
export async function callEdge({ name: node, edge }: NodeDefinition, state: JsonObject): Promise<unknown> {
  try {
    return typeof edge === "string" ? edge : await edge(state);
  } catch (cause) {
    if (isPause(cause)) throw cause;
    const problem = `The edge of node ${quote(node)} threw: ${messageOf(cause)}`;
    throw new EngineError("invalid_edge", problem, { node, cause: redactError(cause) });
  }
}

/** Asks the machine where `outcome` leads from `node`. Throws `invalid_edge` if it has no such transition. */
export function nextNode({ route, definition }: Compiled, { name, targets }: NodeDefinition, outcome: unknown): string {
  const isNamed = typeof outcome === "string" && (outcome === END || definition.nodes.has(outcome));
  const next = isNamed || outcome === FAILED ? route(name, outcome) : undefined;
  if (next !== undefined) return next;
  const problem = `The edge of node ${quote(name)} returned ${showValue(outcome)}, which is not ${targets ? `in its "to"` : "a node"}.`;
  const hint = suggest(typeof outcome === "string" ? outcome : "", targets ?? [...definition.nodes.keys(), END]);
  throw new EngineError("invalid_edge", `${problem} ${hint}`, { node: name });
}

/** Moves the run on, and stores the step. If that fails, the run moves back. */
async function commitStep(visit: Scope, step: TraceEntry, state: JsonObject, error: WorkflowError | undefined) {
  const { run } = visit;
  const { position } = run;
  const before = { state: position.state, next: position.next, error: position.error };
  // The position moves in the same tick as the log, so that a retry of the node around a nested run sees both or neither.
  position.state = state;
  position.next = step.next;
  position.error = error && toFailure(error);
  position.order = run.root.nextOrder++;
  const entry = Object.freeze(position.error ? { ...step, error: position.error } : step);
  position.trace.push(entry);
  run.error = error;
  run.scope.forgetBelow();
  if (!isObserved(run)) return;
  await emitOnceStored(visit, { type: "node.end", state, ...entry }).catch((failure) => {
    Object.assign(position, before).trace.pop();
    throw failure;
  });
}

function stepLimit({ definition, position, maxSteps }: Run): EngineError {
  const recent = [...position.trace.slice(-5).map(({ node }) => node), position.next].map(quote).join(" → ");
  const problem = `Workflow ${quote(definition.name)} reached its limit of ${maxSteps} steps, going ${recent}.`;
  return new EngineError("step_limit", `${problem} Check that the loop can end, or raise "maxSteps".`);
}
