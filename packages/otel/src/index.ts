import { checkRules, field, is, rule } from "@loopwright/base";
import { type RunEvent, tap } from "@loopwright/engine";
import { type Tracer, trace } from "@opentelemetry/api";
import { type TracedRun, traceRun } from "./spans.ts";

export interface TraceOptions {
  /** The default is the global provider's tracer named "loopwright". */
  tracer?: Tracer | undefined;
  /** Also record prompts, replies, tool arguments and results, state, answers and error messages. */
  content?: boolean | undefined;
}

/**
 * Makes spans of every run that starts in this process, until the function that it returns is called.
 * @example
 * ```ts
 * import { traceRuns } from "loopwright/otel";
 * const stop = traceRuns(); // Call stop() before you shut the OpenTelemetry SDK down.
 * ```
 */
export function traceRuns(options: TraceOptions = {}): () => void {
  checkRules("traceRuns()", options, {
    tracer: rule("what a provider's getTracer() gives", (tracer) => typeof field(tracer, "startSpan") === "function"),
    content: is.flag,
  });
  const { tracer = trace.getTracer("loopwright"), content = false } = options;

  /** Two live runs can share an id: in two stores, or just after a takeover. `seq` tells their events apart. */
  const live = new Map<string, { run: TracedRun; seq: number }[]>();

  function onEvent(event: RunEvent): void {
    const { runId, seq } = event;
    const sameId = live.get(runId) ?? [];
    if (event.type === "run.start") {
      live.set(runId, [...sameId, { run: traceRun(event, tracer, content), seq }]);
      return;
    }
    const takenOver = event.type === "run.end" && event.error?.code === "run_busy";
    const sender = (takenOver ? undefined : sameId.findLast((other) => other.seq === seq - 1)) ?? sameId[0];
    if (!sender) return;
    sender.seq = seq;
    if (event.type === "run.end") sameId.splice(sameId.indexOf(sender), 1);
    if (sameId.length === 0) live.delete(runId);
    sender.run.onEvent(event);
  }

  const untap = tap(onEvent);
  return () => {
    untap();
    for (const { run } of [...live.values()].flat()) run.endAll();
    live.clear();
  };
}
