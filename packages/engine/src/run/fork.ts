// Starts a new run from the state that a stored one had after some step.

import { type JsonObject, quote } from "@loopwright/base";
import { parentKey } from "../context/keys.ts";
import { EngineError } from "../errors/errors.ts";
import { END } from "../graph/definition.ts";
import { applyChanges } from "../state/changes.ts";
import { applyUpdate, asInvalidUpdate } from "../state/update.ts";
import { validateChanges } from "../state/validate.ts";
import { type LoadedRun, loadRun } from "../store/read.ts";
import { checkPosition } from "./compatibility.ts";
import { limitsToGoOn } from "./limits.ts";
import type { Compiled } from "./machine.ts";
import { checkDeps, firstPosition } from "./run.ts";
import { startRun } from "./start.ts";
import { callEdge, nextNode } from "./step.ts";
import type { ForkOptions, RunResult } from "./types.ts";

export async function fork(
  compiled: Compiled,
  id: string,
  options: ForkOptions<JsonObject>,
): Promise<RunResult<JsonObject>> {
  const { definition } = compiled;
  const { after, edit } = options;
  const deps = checkDeps(definition, options.deps);
  const stored = await loadRun(options.store.backend, id);
  const { last, ...before } = positionAfter(stored, after);

  // An edit may change where the last step leads, so its edge is followed again. An `onError` route stands.
  const lastNode = edit !== undefined && last !== undefined && !before.error ? definition.nodes.get(last) : undefined;
  let state = applyChanges(before.state, checkPosition(definition, lastNode ? { ...before, next: END } : before) ?? []);
  try {
    const edited = applyUpdate(state, edit);
    validateChanges(definition.state, edited.state, edited.changes);
    state = edited.state;
  } catch (error) {
    throw asInvalidUpdate(error, "The fork's edit");
  }

  const next = lastNode ? nextNode(compiled, lastNode, await callEdge(lastNode, state)) : before.next;
  const position = firstPosition(definition, state, next);
  position.error = before.error;
  const inherited = { user: options.user ?? stored.summary.user, ...limitsToGoOn(stored, options) };
  return startRun(compiled, { position, deps, options: { ...options, ...inherited }, forkedFrom: { id, after } });
}

function positionAfter({ events, position, summary }: LoadedRun, steps: number) {
  const { workflow, trace } = position;
  let { version } = position;
  let taken = 0;
  for (const event of events) {
    if (event.type === "run.start") {
      version = event.version;
      if (steps === 0)
        return { workflow, version, state: event.state, next: event.node, error: event.error, last: undefined };
    } else if (event.type === "node.end" && parentKey(event.scope) === "" && ++taken === steps) {
      return { workflow, version, state: event.state, next: event.next, error: event.error, last: event.node };
    }
  }
  const problem = `Run ${quote(summary.id)} has taken ${trace.length} steps, so "after" must be from 0 to ${trace.length}.`;
  throw new EngineError("invalid_input", problem);
}
