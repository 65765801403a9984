import { END } from "../definition.ts";
import { type Fault, WorkflowError } from "../errors.ts";
import { type JsonObject, sealRecurring } from "../state/json.ts";
import { childMemo } from "../store/memo.ts";
import type { RunOptions, RunResult } from "../types.ts";
import { announce } from "./announce.ts";
import { enforceBudgets } from "./budget.ts";
import { takeSlot } from "./calls.ts";
import { fitPosition, migratePosition } from "./fit.ts";
import {
  checkDeps,
  closing,
  firstPosition,
  firstState,
  openFrame,
  opening,
  type Program,
  proceed,
  progressOf,
} from "./frame.ts";
import { halt, Pause, type Scope } from "./scope.ts";

/** Runs a workflow inside a node, from wherever an earlier try at that node left it. */
export async function runNested(
  program: Program,
  outer: Scope,
  input: unknown,
  options: RunOptions,
): Promise<RunResult<JsonObject>> {
  const { definition } = program;
  const { run } = outer.frame;
  for (const option of ["id", "store", "follows", "playback"] as const) {
    if (options[option] === undefined) continue;
    throw new WorkflowError(
      "invalid_input",
      `A nested run shares its parent's "${option}". Pass "ctx" or "${option}", not both.`,
    );
  }
  const state = firstState(definition, input);
  const deps = checkDeps(definition, { ...outer.frame.deps, ...options.deps });

  // The key has the input as it was given, since a default may differ each time.
  const segment = takeSlot(outer, "w", definition.name, sealRecurring(input ?? {})).segment;
  const memo = outer.repeatable ? childMemo(outer.memo, segment) : {};
  const resumed = memo.position !== undefined;
  memo.position ??= firstPosition(definition, state);
  const frame = openFrame(run, definition, memo.position, deps, options, { outer, segment, memo });
  const { position, scope } = frame;

  if (resumed) {
    try {
      const changes = fitPosition(definition, position);
      const entry = changes && migratePosition(definition, memo, scope.key, changes);
      if (entry) run.journal?.add(entry);
    } catch (fault) {
      throw halt(outer, fault as Fault);
    }
    if (position.next === END) {
      enforceBudgets(frame);
      return { ...progressOf(frame), status: "done" };
    }
  }

  announce(scope, { type: "nested.start", ...opening(frame, resumed) });
  const ending = await proceed(program, frame, options.signal);
  announce(scope, { type: "nested.end", workflow: definition.name, ...closing(frame, ending) });
  if (ending.questions) throw new Pause(ending.questions);
  if (ending.error) throw ending.error;
  return { ...progressOf(frame), status: "done" };
}
