// A step of the timeline: what it counts of its events, and how its status follows from them.
import type { Failure, Json, JsonObject } from "@loopwright/base";
import type { EventOf, RunEvent, RunStatus } from "@loopwright/engine";
import type { StepRow } from "../views.ts";
import { doubtsOf, isGrounded, isWithin, settlingOf } from "./grounded.ts";

/** A visit to a node, or a part of one: a branch or an item. Events are kept by reference, since `state` is costly to read. */
export interface Step {
  row: StepRow;
  path: readonly string[];
  parent: Step | undefined;
  children: Step[];
  /** Everything that happened in the step, at any depth. */
  events: RunEvent[];
  /** A part has neither of these. */
  start?: EventOf<"node.start" | "run.start">;
  end?: EventOf<"node.end">;
  /** When a part finished. */
  finishedAt?: number;
  /** How many of its parts have. */
  finishedParts?: number;
  /** Its grounded answers with doubts that still stand. `index` is the position among all its grounded answers. */
  doubted?: { scope: string; index: number; doubts: number }[];
  failure?: { error: Failure; input?: Json | undefined } | undefined;
}

/** The state after the step, or before it while it is unfinished. A part sees the state that its step began with. */
export function stateOf(step: Step): JsonObject {
  return (step.end ?? step.start)?.state ?? step.parent?.start?.state ?? (step.parent ? stateOf(step.parent) : {});
}

type Counter = { [K in keyof StepRow]-?: StepRow[K] extends number | undefined ? K : never }[keyof StepRow];

export function addEvent(step: Step, event: RunEvent): void {
  const { row, events } = step;
  const add = (counter: Counter, amount: number | undefined) => {
    if (amount) row[counter] = (row[counter] ?? 0) + amount;
  };
  events.push(event);
  countDoubts(step, event);
  if (event.path.length === step.path.length) noteAnswer(row, event);
  switch (event.type) {
    case "model.end": {
      const { totalTokens, costUsd, cacheHits } = event.usage;
      add("tokens", totalTokens);
      add("costUsd", costUsd);
      add("cacheHits", cacheHits);
      add("unpriced", costUsd === undefined && !cacheHits && !event.error ? 1 : 0);
      break;
    }
    case "tool.start":
      row.tools ??= [];
      if (!row.tools.includes(event.tool)) row.tools.push(event.tool);
      break;
    case "tool.end":
      add("toolErrors", event.error === undefined || event.denied ? 0 : 1);
      break;
    case "heal":
      add("heals", event.repairs.length || event.problems.length ? 1 : 0);
      add("grounded", isGrounded(event) ? 1 : 0);
      break;
    case "model.download":
      row.download = event.done < event.total ? event : undefined;
      break;
    case "context.cut":
      add("contextCuts", 1);
      break;
    case "signal.rejected":
      add("rejectedSignals", 1);
      break;
    case "node.retry":
      add("retries", 1);
      break;
  }
}

function countDoubts(step: Step, event: RunEvent): void {
  const { row } = step;
  const doubts = isGrounded(event) ? doubtsOf(event).length : 0;
  if (doubts > 0) {
    step.doubted ??= [];
    step.doubted.push({ scope: event.scope, index: row.grounded ?? 0, doubts });
    row.doubts = (row.doubts ?? 0) + doubts;
  }
  if (!step.doubted) return;
  if (settlingOf(event)) {
    step.doubted = step.doubted.filter(({ scope }) => !isWithin(scope, event.scope));
    row.doubts = step.doubted.reduce((sum, answer) => sum + answer.doubts, 0);
  }
  row.firstDoubted = step.doubted[0]?.index;
}

function noteAnswer(row: StepRow, event: RunEvent): void {
  if (event.type === "heal" || event.type === "review") row.confidence = event.confidence;
  if (event.type === "review") row.review = event.outcome;
  if (event.type === "cascade" && event.answered) row.answeredBy = event.model;
  if (event.type === "cascade" && !event.answered) row.confidence = undefined;
}

export const isFinished = ({ start, end, finishedAt }: Step) =>
  end !== undefined || finishedAt !== undefined || start?.type === "run.start";

/** The fields of a row that can change without an event of its own. Its parent's row must be up to date. */
export function outcomeOf(step: Step, runStatus: RunStatus): Pick<StepRow, "status" | "cancelled" | "handled"> {
  const { start, failure, parent } = step;
  if (failure) return { status: "failed", cancelled: false, handled: isFinished(step) };
  const plain = (status: RunStatus) => ({ status, cancelled: false, handled: false });
  if (isFinished(step)) return plain("done");
  const around = parent?.row.status ?? runStatus;
  // A part has failed only if an event says so. Runs of store format 1 have no such event, so none of their parts shows as failed.
  if (around !== "done" && (around !== "failed" || start))
    return { ...plain(around), cancelled: !!parent?.row.cancelled };
  return { ...plain("aborted"), cancelled: !!parent?.row.failedParts };
}
