// A step of the timeline: what it counts of its events, and how its status follows from them.
import type { Failure, Json, JsonObject } from "@loopwright/base";
import type { EventOf, RunEvent, RunStatus } from "@loopwright/engine";
import type { StepRow } from "../views.ts";
import { doubtsOf, isGrounded } from "./grounded.ts";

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
  failure?: { error: Failure; input?: Json | undefined } | undefined;
}

/** The state after the step, or before it while it is unfinished. A part sees the state that its step began with. */
export function stateOf(step: Step): JsonObject {
  return (step.end ?? step.start)?.state ?? step.parent?.start?.state ?? (step.parent ? stateOf(step.parent) : {});
}

type Counter = { [K in keyof StepRow]-?: StepRow[K] extends number | undefined ? K : never }[keyof StepRow];

export function addEvent({ row, events }: Step, event: RunEvent): void {
  const add = (counter: Counter, amount: number | undefined) => {
    if (amount) row[counter] = (row[counter] ?? 0) + amount;
  };
  events.push(event);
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
      if (isGrounded(event)) {
        const { rejected, unsure } = doubtsOf(event);
        if (rejected + unsure > 0) row.firstDoubted ??= row.grounded ?? 0;
        add("grounded", 1);
        add("doubts", rejected + unsure);
      }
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
