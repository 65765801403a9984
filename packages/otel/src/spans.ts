// One run's events as a tree of spans. An event belongs to the innermost open span whose scope holds its own.

import type { Failure } from "@loopwright/base";
import { type EventOf, parentKey, type RunEvent } from "@loopwright/engine";
import { context, type Span, SpanStatusCode, type Tracer, trace } from "@opentelemetry/api";
import { fieldsOf, type SpanFields, spanStartOf } from "./conventions.ts";

interface OpenSpan {
  readonly span: Span;
  /** A scope, or a model call's id. */
  readonly key: string;
  readonly parent: OpenSpan | undefined;
  readonly children: Set<OpenSpan>;
}

interface Outcome {
  readonly status?: string | undefined;
  readonly error?: Failure | undefined;
}

export interface TracedRun {
  onEvent(event: RunEvent): void;
  /** Ends every open span, when tracing stops before the run does. */
  endAll(): void;
}

const STOPPED: Outcome = { status: "aborted", error: { code: "aborted", message: "The work around it ended first." } };

/** Streamed text and mere progress would flood a span. An item or a branch that failed is worth an event. */
function isWorthRecording(event: RunEvent): boolean {
  if (event.type === "node.progress") return event.failed !== undefined;
  return event.type !== "output.partial" && !event.type.endsWith(".delta");
}

export function traceRun(first: EventOf<"run.start">, tracer: Tracer, content: boolean): TracedRun {
  // A run's first event arrives in its caller's context, which makes the caller's span the parent.
  const caller = context.active();
  const open = new Map<string, OpenSpan>();

  function innermostSpan(scope: string): OpenSpan | undefined {
    return open.get(scope) ?? (scope === "" ? undefined : innermostSpan(parentKey(scope)));
  }

  function attributesOf({ attributes, sensitive }: SpanFields, span: Span) {
    return content && span.isRecording() ? { ...attributes, ...sensitive?.() } : attributes;
  }

  function begin(key: string, event: Parameters<typeof spanStartOf>[0]): void {
    // Work that was stopped sends no end, and may then start again in the same scope.
    end(open.get(key), event.time, STOPPED);
    const start = spanStartOf(event);
    const { name, kind, attributes } = start;
    const parent = innermostSpan(event.scope);
    const within = parent ? trace.setSpan(caller, parent.span) : caller;
    const span = tracer.startSpan(name, { kind, attributes, startTime: event.time }, within);
    span.setAttributes(attributesOf(start, span));
    const opened: OpenSpan = { span, key, parent, children: new Set() };
    parent?.children.add(opened);
    open.set(key, opened);
  }

  /** Work that fails, pauses or is stopped sends no end event, so ending a span also ends the spans inside it. */
  function end(
    target: OpenSpan | undefined,
    time: number,
    outcome: Outcome,
    inside = outcome.status === "paused" ? outcome : STOPPED,
  ) {
    if (!target) return;
    const { span, children, parent, key } = target;
    for (const child of children) end(child, time, inside, inside.error ? STOPPED : inside);
    open.delete(key);
    parent?.children.delete(target);

    const { status, error } = outcome;
    if (status) span.setAttribute("loopwright.status", status);
    if (error) {
      span.setAttribute("error.type", error.code);
      // A message can quote a reply or the state.
      span.setStatus({ code: SpanStatusCode.ERROR, ...(content && { message: error.message }) });
    }
    span.end(time);
  }

  function finish(key: string, event: RunEvent, outcome: Outcome, inside?: Outcome): void {
    const target = open.get(key);
    target?.span.setAttributes(attributesOf(fieldsOf(event), target.span));
    end(target, event.time, outcome, inside);
  }

  function addSpanEvent(event: RunEvent): void {
    const span = innermostSpan(event.scope)?.span;
    span?.addEvent(event.type, attributesOf(fieldsOf(event), span), event.time);
  }

  function onEvent(event: RunEvent): void {
    const { scope } = event;
    if (event.type === "node.start" || event.type === "nested.start" || event.type === "tool.start")
      begin(scope, event);
    else if (event.type === "model.start") begin(`model ${event.id}`, event);
    else if (event.type === "model.end") finish(`model ${event.id}`, event, event);
    else if (event.type === "node.end") finish(scope, event, event);
    // A step that was still running gets the same outcome as the run.
    else if (event.type === "run.end" || event.type === "nested.end") finish(scope, event, event, event);
    else if (event.type === "tool.end") {
      const { error: message } = event;
      finish(scope, event, message === undefined ? {} : { error: { code: "tool_error", message } });
    } else if (event.type === "node.retry") {
      for (const child of open.get(scope)?.children ?? []) end(child, event.time, STOPPED);
      addSpanEvent(event);
    } else if (isWorthRecording(event)) addSpanEvent(event);
  }

  begin("", first);
  const untraced = { status: "untraced" };
  return { onEvent, endAll: () => end(open.get(""), Date.now(), untraced, untraced) };
}
