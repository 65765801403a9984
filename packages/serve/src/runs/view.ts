// What a caller sees of a run and its events. Everything is copied field by field, so nothing new shows by default.
import type { JsonObject } from "@loopwright/base";
import { isActive, type RunEvent, type RunStatus, type StoredRun } from "@loopwright/engine";
import { type PublicQuestion, publicQuestion } from "../questions.ts";

/** The names of the state's keys, the questions and the signals that a caller may know of. */
export interface Allowed {
  readonly output: readonly string[];
  readonly answers: readonly string[];
  readonly signals: readonly string[];
}

export interface RunView {
  id: string;
  status: Exclude<RunStatus, "queued" | "crashed">;
  output: JsonObject;
  questions: PublicQuestion[];
  /** The signals that the run is waiting for. */
  signals: { name: string; schema: object | undefined; until: number | undefined }[];
  wakeAt: number | undefined;
  error: { code: string } | undefined;
}

export function viewRun(run: StoredRun, allowed: Allowed): RunView {
  const { id, state, error } = run;
  // To a caller, a run that waits for a worker is still running.
  const status = isActive(run.status) ? "running" : (run.status as RunView["status"]);
  const { questions = [], waits = [], wakeAt }: Partial<StoredRun> = status === "paused" ? run : {};
  return {
    id,
    status,
    output: Object.fromEntries(Object.entries(state).filter(([key]) => allowed.output.includes(key))),
    questions: questions.filter(({ name }) => allowed.answers.includes(name)).map(publicQuestion),
    signals: waits
      .filter(({ kind, name }) => kind === "signal" && allowed.signals.includes(name))
      .map(({ name, schema, until }) => ({ name, schema, until })),
    wakeAt,
    error: error && (status === "failed" || status === "aborted") ? { code: error.code } : undefined,
  };
}

/** The event as a caller sees it, if at all. `run.end` is left out, since `viewRun` tells how a run ended. */
export function viewEvent(event: RunEvent, allowed: Allowed): { type: string; [field: string]: unknown } | undefined {
  const { type, time, path } = event;
  // A deeper path would name branches, items and nested workflows.
  const isOwnNode = path.length === 1;
  switch (event.type) {
    case "run.start":
      return { type, time, resumed: event.resumed };
    case "node.start":
    case "node.end":
      return isOwnNode ? { type, time, node: event.node } : undefined;
    case "node.progress":
      return isOwnNode ? { type, time, node: path[0], done: event.done, total: event.total } : undefined;
    case "answer":
      return allowed.answers.includes(event.name) ? { type, time, id: event.id, name: event.name } : undefined;
    case "signal.rejected":
      return allowed.signals.includes(event.name) ? { type, time, name: event.name } : undefined;
    default:
      return undefined;
  }
}
