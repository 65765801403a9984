import { type Tracer, trace } from "@opentelemetry/api";
import { checkOptions, type RunEvent, tap, WorkflowError } from "loopwright";
import { followRun, type TracedRun } from "./spans.ts";

export interface TraceOptions {
  /** The default is the global provider's tracer named "loopwright". */
  tracer?: Tracer | undefined;
  /** Also record prompts, replies, tool arguments and results, state, answers and error messages. */
  content?: boolean | undefined;
}

/** Makes spans of every run that starts in this process, until the function that it returns is called. */
export function traceRuns(options: TraceOptions = {}): () => void {
  checkOptions("traceRuns()", options, ["tracer", "content"]);
  const { tracer = trace.getTracer("loopwright"), content = false } = options;
  if (typeof tracer?.startSpan !== "function") {
    throw new WorkflowError("invalid_input", 'In traceRuns(), "tracer" must be what a provider\'s getTracer() gives.');
  }
  // The text "false", straight from the environment, would otherwise turn it on.
  if (typeof content !== "boolean") {
    throw new WorkflowError("invalid_input", 'In traceRuns(), "content" must be true or false.');
  }

  /** An id can be live twice: in two stores, or while a runner that was taken over winds down. */
  const live = new Map<string, { run: TracedRun; seq: number }[]>();

  function hear(event: RunEvent): void {
    const { runId, seq } = event;
    const namesakes = live.get(runId) ?? [];
    if (event.type === "run.start") {
      live.set(runId, [...namesakes, { run: followRun(event, tracer, content), seq }]);
      return;
    }
    const takenOver = event.type === "run.end" && event.error?.code === "run_busy";
    const sender = (takenOver ? undefined : namesakes.findLast((other) => other.seq === seq - 1)) ?? namesakes[0];
    if (!sender) return;
    sender.seq = seq;
    if (event.type === "run.end") namesakes.splice(namesakes.indexOf(sender), 1);
    if (namesakes.length === 0) live.delete(runId);
    sender.run.hear(event);
  }

  const untap = tap(hear);
  return () => {
    untap();
    for (const { run } of [...live.values()].flat()) run.abandon();
    live.clear();
  };
}
