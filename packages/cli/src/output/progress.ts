// A run's events as terminal lines. Finished steps, healings and retries stay; work under way is redrawn below them.

import { showPath } from "@loopwright/base";
import { addUsage, isBelow, parentKey, type RunEvent, type Usage } from "@loopwright/engine";
import type { Problem } from "@loopwright/models";
import { showDownloads } from "./downloads.ts";
import { oneLine } from "./escape.ts";
import { duration, formatPath, formatUsage, joinFacts } from "./format.ts";
import type { Screen } from "./screen.ts";
import { describeRejectedSignal } from "./waits.ts";

interface OpenStep {
  readonly scope: string;
  readonly path: readonly string[];
  readonly startedAt: number;
  readonly parent: OpenStep | undefined;
  readonly children: Set<OpenStep>;
  /** The model and tool calls under way, with the end of what each has said. */
  readonly calls: Map<string, { label: string; text: string }>;
  usage: Usage;
  parts?: { done: number; total: number };
}

/** In a wider fan-out, a line for each nested step would push all other output off the screen. */
const LISTED_PARTS = 8;
const SHOWN_PROBLEMS = 3;
const KEPT_TEXT = 400;

export async function showProgress(screen: Screen, flags: { stream?: true } = {}) {
  const { cyan, dim, green, red, yellow } = screen.colors;
  const open = new Map<string, OpenStep>();
  const downloads = showDownloads(screen);
  const stream = flags.stream && (await import("./stream.ts")).showStream(screen);

  const stepAround = (scope: string): OpenStep | undefined =>
    scope === "" ? undefined : (open.get(scope) ?? stepAround(parentKey(scope)));

  /** Cancelled work sends no end event, so closing a step also closes every step inside it. */
  function close(step: OpenStep): void {
    step.children.forEach(close);
    step.parent?.children.delete(step);
    open.delete(step.scope);
  }

  function note(mark: string, event: RunEvent, text: string): void {
    screen.print(`${mark} ${formatPath(event.path)}  ${text}`);
  }

  function onEvent(event: RunEvent): void {
    downloads.onEvent(event);
    stream?.onEvent(event);
    const step = stepAround(event.scope);
    if (event.type === "run.end") open.clear();
    if (event.type === "signal.rejected") screen.print(`${red("✗")} ${describeRejectedSignal(event)}`);
    if (event.type === "node.start") {
      const { scope, path, time: startedAt } = event;
      const started: OpenStep = {
        scope,
        path,
        startedAt,
        parent: step,
        children: new Set(),
        calls: new Map(),
        usage: {},
      };
      open.set(scope, started);
      step?.children.add(started);
    } else if (step) onEventIn(step, event);
  }

  function onEventIn(step: OpenStep, event: RunEvent): void {
    switch (event.type) {
      case "node.end": {
        const figures = dim(joinFacts(duration(event.ms), partsOf(step), formatUsage(step.usage)));
        if (event.error)
          note(red("✗"), event, `${oneLine(event.error.message, 300)} ${dim(`→ ${formatPath([event.next])}`)}`);
        else if (!inWideFanOut(step)) note(green("✓"), event, figures);
        close(step);
        break;
      }
      case "node.retry":
        note(yellow("↻"), event, `attempt ${event.attempt} failed: ${oneLine(event.error.message, 300)}`);
        step.children.forEach(close);
        step.calls.clear();
        break;
      case "nested.end":
        if (event.status === "done") break;
        for (const child of step.children) if (isBelow(child.scope, event.scope)) close(child);
        break;
      case "node.progress":
        // A fan-out inside one of this step's items counts other things.
        if (event.path.length === step.path.length) step.parts = { done: event.done, total: event.total };
        break;
      case "model.start":
      case "tool.start": {
        const label = formatPath(event.path.slice(step.path.length));
        step.calls.set(event.id, { label, text: event.type === "tool.start" ? `${event.tool}()` : "" });
        break;
      }
      case "model.delta": {
        const call = step.calls.get(event.id);
        if (call)
          call.text = `${event.reset ? "" : call.text}${event.reasoning ?? ""}${event.text ?? ""}`.slice(-KEPT_TEXT);
        break;
      }
      case "model.end":
        step.calls.delete(event.id);
        for (let at: OpenStep | undefined = step; at; at = at.parent) at.usage = addUsage(at.usage, event.usage);
        break;
      case "tool.end":
        step.calls.delete(event.id);
        if (event.error) note(red("✗"), event, `${oneLine(event.tool, 80)}: ${oneLine(event.error, 300)}`);
        else if (!inWideFanOut(step))
          note(dim("·"), event, dim(joinFacts(oneLine(event.tool, 80), duration(event.ms))));
        break;
      case "cascade":
        if (!event.answered)
          note(yellow("↻"), event, `${oneLine(event.model, 80)} could not settle it (${event.reason})`);
        break;
      case "heal":
        if (event.repairs.length > 0)
          note(yellow("↻"), event, `mended the reply: ${oneLine(event.repairs.join("; "), 300)}`);
        if (event.problems.length > 0)
          note(yellow("↻"), event, `reply ${event.attempt} was rejected: ${listProblems(event.problems)}`);
        break;
    }
  }

  if (!screen.isLive) return { onEvent, stop() {} };
  // Measuring the width of text is slow to load, and only live lines need it.
  const { keepEnd, keepStart } = await import("./columns.ts");

  function liveLines(spinner: string): string[] {
    const room = Math.max(1, Math.min(12, screen.rows - 3));
    const columns = screen.columns - 3;
    const lines = downloads.lines().map((line) => keepStart(line, columns));
    for (const step of open.values()) {
      if (lines.length > room) break;
      const figures = joinFacts(duration(Date.now() - step.startedAt), partsOf(step), formatUsage(step.usage));
      lines.push(`${cyan(spinner)} ${keepStart(`${formatPath(step.path)}  ${figures}`, columns)}`);
      for (const [id, { label, text: tail }] of step.calls) {
        if (lines.length > room) break;
        const text = stream?.unfinishedLine(id) ?? tail;
        const prefix = label && `${keepStart(label, Math.floor(columns / 3))}: `;
        if (text) lines.push(dim(`  ${keepStart(prefix + keepEnd(oneLine(text), columns - prefix.length), columns)}`));
      }
    }
    return lines.length > room ? [...lines.slice(0, room), dim("  …")] : lines;
  }

  return { onEvent, stop: await screen.animate(liveLines) };
}

function partsOf({ parts }: OpenStep): string | undefined {
  return parts && `${parts.done} of ${parts.total}`;
}

function inWideFanOut({ parent }: OpenStep): boolean {
  return parent !== undefined && ((parent.parts?.total ?? 0) > LISTED_PARTS || inWideFanOut(parent));
}

function listProblems(problems: readonly Problem[]): string {
  const shown = problems.slice(0, SHOWN_PROBLEMS).map(({ path, message, expected, received }) => {
    const detail = [expected && `expected ${expected}`, received && `received ${received}`].filter(Boolean).join(", ");
    return oneLine(`${path.length > 0 ? `${showPath(path)}: ` : ""}${message}${detail && ` (${detail})`}`, 200);
  });
  if (problems.length > shown.length) shown.push(`and ${problems.length - shown.length} more`);
  return shown.join("; ");
}
