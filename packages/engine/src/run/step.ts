// One step: run the node under its policy, check its update, pick the edge, commit.

import { failureOf, type JsonObject, messageOf, quote, showValue, suggest, type WorkflowError } from "@loopwright/base";
import { refuseUnusedAnswers } from "../context/ask.ts";
import { isPause, note, runInScope, type Scope } from "../context/scope.ts";
import { EngineError } from "../errors/errors.ts";
import { END, type NodeDefinition } from "../graph/definition.ts";
import type { NextState } from "../state/diff.ts";
import { MAX_SIZE, startWalk, toFrozenJson } from "../state/json.ts";
import { applyUpdate, asInvalidUpdate } from "../state/update.ts";
import { validateChanges } from "../state/validate.ts";
import type { Position } from "../store/kept.ts";
import { enforceBudgets } from "./budget.ts";
import { emitOnceStored, isObserved } from "./emit.ts";
import { type Compiled, FAILED } from "./machine.ts";
import { openVisit, runUnderPolicy } from "./policy.ts";
import type { Run } from "./run.ts";
import { mustYield, yieldTurn } from "./timers.ts";
import type { TraceEntry } from "./types.ts";

export async function takeStep(run: Run, node: NodeDefinition): Promise<void> {
  const { position, compiled } = run;
  enforceBudgets(run);
  if (position.trace.length >= run.maxSteps) throw stepLimit(run);
  if (mustYield(run)) await yieldTurn(run);
  if (!run.scope.active) return;
  const startedAt = performance.now();

  const { visit, update, error } = await runUnderPolicy(run, node, checkUpdate);
  if (!error) refuseUnusedAnswers(visit);

  let outcome: unknown = error ? FAILED : node.edge;
  if (typeof outcome === "function") {
    // An edge belongs to the visit, so that an async one can be aborted, and a model call in it counts.
    const scope = openVisit(run, node);
    run.betweenNodes.scope = scope;
    const picked = callEdge(node, update.state);
    outcome = picked instanceof Promise ? await runInScope(scope, () => picked) : picked;
  }
  if (!run.scope.active) return;
  const next = nextNode(compiled, node, outcome);

  const entry = { node: node.name, next, changes: update.changes, ms: performance.now() - startedAt };
  const before = { state: position.state, next: position.next, error: position.error };
  const stored = moveOn(run, entry, update.state, error);
  if (isObserved(run)) await commitStep(visit, stored, before);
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

/** What the node's edge gives for this state. It is a promise only for an async edge: each costs a tenth of a step. */
export function callEdge({ name: node, edge }: NodeDefinition, state: JsonObject): unknown {
  function fail(cause: unknown): never {
    if (isPause(cause)) throw cause;
    const problem = `The edge of node ${quote(node)} threw: ${messageOf(cause)}`;
    throw new EngineError("invalid_edge", problem, { node, cause });
  }
  try {
    const target = typeof edge === "string" ? edge : edge(state);
    return typeof target === "object" ? Promise.resolve(target).catch(fail) : target;
  } catch (cause) {
    return fail(cause);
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

/** Moves the position in the same tick as the step is added to the log, so that a retry sees both or neither. */
function moveOn(run: Run, step: TraceEntry, state: JsonObject, error: WorkflowError | undefined): TraceEntry {
  const { position } = run;
  position.state = state;
  position.next = step.next;
  position.error = error && failureOf(error);
  position.order = run.root.nextOrder++;
  const entry = Object.freeze(position.error ? { ...step, error: position.error } : step);
  position.trace.push(entry);
  run.error = error;
  run.scope.forgetBelow();
  return entry;
}

/** Stores the step and tells the listeners. If the write fails, the position moves back to `before`. */
async function commitStep(visit: Scope, entry: TraceEntry, before: Partial<Position>): Promise<void> {
  const { position } = visit.run;
  await emitOnceStored(visit, { type: "node.end", state: position.state, ...entry }).catch((failure) => {
    Object.assign(position, before).trace.pop();
    throw failure;
  });
}

function stepLimit({ definition, position, maxSteps }: Run): EngineError {
  const recent = [...position.trace.slice(-5).map(({ node }) => node), position.next].map(quote).join(" → ");
  const problem = `Workflow ${quote(definition.name)} reached its limit of ${maxSteps} steps, going ${recent}.`;
  return new EngineError("step_limit", `${problem} Check that the loop can end, or raise "maxSteps".`);
}
