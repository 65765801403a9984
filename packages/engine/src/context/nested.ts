// A workflow that runs inside a node of another.

import { type JsonObject, WorkflowError } from "@loopwright/base";
import type { EngineError } from "../errors/errors.ts";
import { restoreThrown, type Thrown } from "../errors/thrown.ts";
import { END } from "../graph/definition.ts";
import { enforceBudgets } from "../run/budget.ts";
import { checkPosition, migratePosition } from "../run/compatibility.ts";
import { emit } from "../run/emit.ts";
import type { Compiled } from "../run/machine.ts";
import { checkDeps, endFields, firstPosition, firstState, openRun, progressOf, startFields } from "../run/run.ts";
import { runToEnd } from "../run/run-to-end.ts";
import type { RunOptions, RunResult } from "../run/types.ts";
import { toFrozenJsonCached } from "../state/json.ts";
import type { KeptWork } from "../store/kept.ts";
import { openCall } from "./calls.ts";
import { runAs } from "./current.ts";
import { waitForNewTurn, waitForTurn } from "./order.ts";
import { failWholeRun, Pause, type Scope } from "./scope.ts";
import { keepThrow, replayThrow } from "./throws.ts";

/** The options that only a run which is not nested can have. */
export const ROOT_OPTIONS = ["id", "store", "follows", "clock", "user", "labels", "recoverable"] as const;

/** Goes on from wherever an earlier try at the outer node left the nested run. */
export async function runNested(
  compiled: Compiled,
  outer: Scope,
  input: unknown,
  options: RunOptions,
): Promise<RunResult<JsonObject>> {
  const { definition } = compiled;
  const { root } = outer.run;
  for (const option of ROOT_OPTIONS) {
    if (options[option] === undefined) continue;
    const problem = `A nested run shares its parent's "${option}". Pass "ctx" or "${option}", not both.`;
    throw new WorkflowError("invalid_input", problem);
  }
  const state = firstState(definition, input);
  const deps = checkDeps(definition, { ...outer.run.deps, ...options.deps });

  // The key has the input as it was given, since a default may differ each time.
  const call = openCall(outer, "nested", definition.name, toFrozenJsonCached(input ?? {}));
  const kept: KeptWork = outer.repeatable ? call.scope.kept : {};
  const resumed = kept.position !== undefined;
  kept.position ??= firstPosition(definition, state);
  const run = openRun(root, compiled, kept.position, deps, options, { outer, segment: call.segment, kept });
  const { position, scope } = run;

  const withProgress = (thrown: Thrown) =>
    Object.defineProperty(restoreThrown(thrown), "run", { value: progressOf(run) });
  const thrown = replayThrow(call, withProgress);
  if (thrown) return thrown;

  if (resumed) {
    try {
      const changes = checkPosition(definition, position);
      const entry = changes && migratePosition(definition, kept, scope.key, changes);
      if (entry) root.writer?.add(entry);
    } catch (error) {
      throw failWholeRun(outer, error as EngineError);
    }
    if (position.next === END) {
      enforceBudgets(run);
      await waitForTurn(outer, position.order);
      return { ...progressOf(run), status: "done" };
    }
  }

  emit(scope, { type: "nested.start", ...startFields(run, resumed) });
  const ending = await runAs(run.betweenNodes, () => runToEnd(run, options.signal));
  emit(scope, { type: "nested.end", workflow: definition.name, ...endFields(run, ending) });
  if (ending.pausedFor) throw new Pause(ending.pausedFor);
  if (ending.error && outer.active) return keepThrow(call, ending.error);
  if (ending.error) throw ending.error;
  await waitForNewTurn(outer, position.order);
  return { ...progressOf(run), status: "done" };
}
