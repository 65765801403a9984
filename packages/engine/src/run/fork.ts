import { END } from "../definition.ts";
import { Fault } from "../errors.ts";
import { applyChanges } from "../state/changes.ts";
import type { JsonObject } from "../state/json.ts";
import { applyUpdate } from "../state/update.ts";
import { validateChanges } from "../state/validate.ts";
import { parentKey } from "../store/memo.ts";
import type { ReadRun } from "../store/store.ts";
import type { ForkOptions, RunResult } from "../types.ts";
import { quote } from "../wording.ts";
import { fitPosition } from "./fit.ts";
import { checkDeps, firstPosition, type Program } from "./frame.ts";
import { loadRun } from "./resume.ts";
import { runRoot } from "./root.ts";
import { asInvalidUpdate, follow } from "./step.ts";

export async function fork(
  program: Program,
  id: string,
  options: ForkOptions<JsonObject>,
): Promise<RunResult<JsonObject>> {
  const { definition } = program;
  const { after, edit } = options;
  const deps = checkDeps(definition, options.deps);
  const stored = await loadRun(options.store.backend, id);
  const { last, ...then } = momentAfter(stored, after);

  // An edit may change where the last step leads, so its edge is followed again. An `onError` route stands.
  const stop = edit !== undefined && last !== undefined && !then.error ? definition.stops.get(last) : undefined;
  let state = applyChanges(then.state, fitPosition(definition, stop ? { ...then, next: END } : then) ?? []);
  try {
    const revision = applyUpdate(state, edit);
    validateChanges(definition.state, revision.state, revision.changes);
    state = revision.state;
  } catch (error) {
    throw asInvalidUpdate(error, "The fork's edit");
  }

  const position = firstPosition(definition, state, stop ? await follow(definition, stop, state) : then.next);
  position.error = then.error;
  return runRoot(program, { position, deps, options, forkedFrom: { id, after } });
}

function momentAfter({ events, position, summary }: ReadRun, steps: number) {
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
  throw new Fault("invalid_input", problem);
}
