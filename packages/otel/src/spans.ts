// One run's events as a tree of spans. An event belongs to the innermost open span whose scope holds its own.
import { context, type Span, SpanStatusCode, type Tracer, trace } from "@opentelemetry/api";
import type { Failure, RunEvent } from "loopwright";
import { type Heard, type Marks, marksOf, openingOf } from "./conventions.ts";

interface Open {
  readonly span: Span;
  /** A scope, or a model call's id. */
  readonly key: string;
  readonly parent: Open | undefined;
  readonly children: Set<Open>;
}

interface Ending {
  readonly status?: string | undefined;
  readonly error?: Failure | undefined;
}

export interface TracedRun {
  hear(event: RunEvent): void;
  /** Ends every span of a run that goes on unheard. */
  abandon(): void;
}

const STOPPED: Ending = { status: "aborted", error: { code: "aborted", message: "The work around it ended first." } };

export function followRun(start: Heard<"run.start">, tracer: Tracer, content: boolean): TracedRun {
  // A run's first event is heard in its caller's context, which makes the caller's span the parent.
  const caller = context.active();
  const open = new Map<string, Open>();

  function around(scope: string): Open | undefined {
    const outer = scope.slice(0, Math.max(0, scope.lastIndexOf("/")));
    return open.get(scope) ?? (scope === "" ? undefined : around(outer));
  }

  function attributesOf({ attributes, sensitive }: Marks, span: Span) {
    return content && span.isRecording() ? { ...attributes, ...sensitive?.() } : attributes;
  }

  function begin(key: string, event: Parameters<typeof openingOf>[0]): void {
    // Work that was stopped sends no end, and may then start again in the same place.
    end(open.get(key), event.time, STOPPED);
    const opening = openingOf(event);
    const { name, kind, attributes } = opening;
    const parent = around(event.scope);
    const within = parent ? trace.setSpan(caller, parent.span) : caller;
    const span = tracer.startSpan(name, { kind, attributes, startTime: event.time }, within);
    span.setAttributes(attributesOf(opening, span));
    const made: Open = { span, key, parent, children: new Set() };
    parent?.children.add(made);
    open.set(key, made);
  }

  /** Work that fails, pauses or is stopped sends no end of its own, so a span's end is also that of all inside it. */
  function end(
    target: Open | undefined,
    time: number,
    ending: Ending,
    inside = ending.status === "paused" ? ending : STOPPED,
  ) {
    if (!target) return;
    const { span, children, parent, key } = target;
    for (const child of children) end(child, time, inside, inside.error ? STOPPED : inside);
    open.delete(key);
    parent?.children.delete(target);

    const { status, error } = ending;
    if (status) span.setAttribute("loopwright.status", status);
    if (error) {
      span.setAttribute("error.type", error.code);
      // A message can quote a reply or the state.
      span.setStatus({ code: SpanStatusCode.ERROR, ...(content && { message: error.message }) });
    }
    span.end(time);
  }

  function finish(key: string, event: RunEvent, ending: Ending, inside?: Ending): void {
    const target = open.get(key);
    target?.span.setAttributes(attributesOf(marksOf(event), target.span));
    end(target, event.time, ending, inside);
  }

  function mention(event: RunEvent): void {
    const span = around(event.scope)?.span;
    span?.addEvent(event.type, attributesOf(marksOf(event), span), event.time);
  }

  function hear(event: RunEvent): void {
    const { scope } = event;
    if (event.type === "node.start" || event.type === "nested.start" || event.type === "tool.start")
      begin(scope, event);
    else if (event.type === "model.start") begin(`model ${event.id}`, event);
    else if (event.type === "model.end") finish(`model ${event.id}`, event, event);
    else if (event.type === "node.end") finish(scope, event, event);
    // The step that was under way ended as the run did.
    else if (event.type === "run.end" || event.type === "nested.end") finish(scope, event, event, event);
    else if (event.type === "tool.end") {
      const { error: message } = event;
      finish(scope, event, message === undefined ? {} : { error: { code: "tool_error", message } });
    } else if (event.type === "node.retry") {
      for (const child of open.get(scope)?.children ?? []) end(child, event.time, STOPPED);
      mention(event);
    } else if (event.type !== "node.progress" && !event.type.endsWith(".delta")) mention(event);
  }

  begin("", start);
  const untraced = { status: "untraced" };
  return { hear, abandon: () => end(open.get(""), Date.now(), untraced, untraced) };
}
