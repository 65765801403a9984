import { checkOptions, invalid, quote, type WorkflowError } from "@loopwright/base";
import { type Frozen, memoryStore, type TraceEntry, type Workflow, withInternals } from "@loopwright/engine";
import { type Recording, readRecording } from "../recording/format.ts";
import { startComparison } from "./compare.ts";
import { ReplayError } from "./difference.ts";
import { indexEntries } from "./entries.ts";
import { recordedOutcomes } from "./outcomes.ts";

export interface Replayed<S> {
  /** How the recording ends. "cut" is any stop from outside the code, such as a crash, an abort or a limit. */
  readonly status: "done" | "paused" | "failed" | "cut";
  readonly state: Frozen<S>;
  readonly trace: readonly TraceEntry[];
}

/**
 * Runs today's code against a recording, or the file that holds one. Every `ctx.record`, and so every model call and
 * tool call, gets its recorded result. Rejects at the first prompt, route or state that differs.
 * @example
 * ```ts
 * import type { Workflow } from "loopwright";
 * import { replay } from "loopwright/testing";
 * declare const support: Workflow;
 * const { state } = await replay(support, "test/refund.json");
 * ```
 */
export async function replay<S, Input, Name extends string, D>(
  workflow: Workflow<S, Input, Name, D>,
  recording: Recording | string | URL,
  options: { deps?: NoInfer<D> | undefined } = {},
): Promise<Replayed<S>> {
  checkOptions("replay()", options, ["deps"]);
  if (!workflow?.graph) {
    throw invalid("replay() takes a workflow first. For an agent, pass its `workflow`.");
  }
  const contents = await readRecording(recording);
  if (contents.workflow !== workflow.name) {
    const problem = `The recording is of workflow ${quote(contents.workflow)}, and this is ${quote(workflow.name)}.`;
    throw invalid(`${problem} Pass the workflow that made the run.`);
  }

  const { id, start, ending: status } = contents;
  const entries = indexEntries(contents);
  const comparison = startComparison(contents, entries);
  const { record, answer, beforeFailure } = recordedOutcomes(entries, comparison);
  const format1Steps = contents.version === 1 ? Infinity : contents.format1Steps;
  const format2Steps = contents.version <= 2 ? Infinity : contents.format2Steps;
  const playback = { start: start.node, error: start.error, format1Steps, format2Steps, record, beforeFailure };
  const runOptions = {
    id,
    deps: options.deps,
    // The recorded run had a store, so it could pause.
    store: memoryStore(),
    // It may also have had a higher limit than the workflow's own. The recording's length is the limit here.
    maxSteps: Infinity,
    signal: comparison.signal,
    onEvent: comparison.onEvent,
    onQuestion: answer,
  };
  const outcome = await workflow
    .run(start.state as Frozen<Input>, withInternals(runOptions, { playback }))
    .catch((error: WorkflowError) => error);

  if (!(outcome instanceof Error)) {
    comparison.finish(outcome.status);
    return { status, state: outcome.state, trace: outcome.trace };
  }
  if (!outcome.run) {
    throw new ReplayError({ key: "", path: [] }, { kind: "input", problem: outcome.message, cause: outcome });
  }
  comparison.finish("failed", outcome);
  return { status, state: outcome.run.state as Frozen<S>, trace: outcome.run.trace };
}
