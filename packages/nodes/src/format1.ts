// The keys of a step that began under store format 1, or of a format 1 recording. They are hashes of the very messages
// that version 0.1.0 sent, so neither this wording nor that of `correction` may change. None of it is sent to a model.
import type { Attempt } from "@loopwright/models";
import { correction } from "./feedback.ts";
import { withSystem } from "./messages.ts";
import type { Task } from "./task.ts";

function firstMessages<T>({ conversation, contract }: Task<T>) {
  const instructions = "Reply with one JSON value and nothing else. It must fit this JSON Schema:";
  return withSystem(conversation, undefined, contract && `${instructions}\n${JSON.stringify(contract.json)}`);
}

export function format1ScopeInput<T>(task: Task<T>): object {
  return { messages: firstMessages(task), settings: task.settings };
}

/** For the call that follows the `rejected` replies. */
export function format1CallInput<T>(task: Task<T>, rejected: readonly Attempt[]): object {
  const corrections = rejected.flatMap((attempt) => correction(attempt, task.contract ? "json" : "text"));
  return { messages: [...firstMessages(task), ...corrections], schema: task.contract?.json, settings: task.settings };
}
