// Follows today's run beside the recording, and stops it at the first difference or where the recording ends.

import { type Failure, type JsonObject, LONGEST_TIMER, quote } from "@loopwright/base";
import { type EventOf, parentKey, type RunEvent } from "@loopwright/engine";
import type { Contents } from "../recording/format.ts";
import { questionKey, rootOf } from "../recording/keys.ts";
import {
  added,
  compareFailures,
  compareStates,
  type Difference,
  type Location,
  leftOut,
  otherInput,
  ReplayError,
  type Work,
} from "./difference.ts";
import type { Entries } from "./entries.ts";

/** How much longer than in the recording a step may wait for whatever ended it then. */
const EXTRA_WAIT_MS = 1000;

/** The longest that work with this key waits. */
export const waitLimitMs = (entries: Entries, key: string) =>
  Math.min((entries.peek("step", rootOf(key))?.ms ?? 0) + EXTRA_WAIT_MS, LONGEST_TIMER);

export type Comparison = ReturnType<typeof startComparison>;

export function startComparison(recording: Contents, entries: Entries) {
  const controller = new AbortController();
  /** The visits under way, outermost first, each with the state that it began from. */
  const visits = new Map<string, Location & { state: JsonObject }>();
  let result: { error?: unknown } | undefined;
  let waitLimit: ReturnType<typeof setTimeout> | undefined;

  function stop(error?: unknown): void {
    result ??= { error };
    controller.abort();
  }

  function report(where: Location, difference: Difference | undefined): void {
    if (difference) stop(new ReplayError(where, difference));
  }

  /** Whether this is in the step that the recording stops in, or past it. */
  const isAtCut = (key: string) => recording.ending === "cut" && !entries.reach("step", rootOf(key))?.next;

  /** For work whose key the recording lacks. It is a difference, unless its step ended before the work was recorded. */
  function reportUnrecorded(where: Location, work: Work, input: unknown): void {
    const counterpart = entries.counterpart(where.key);
    if (counterpart) report(where, otherInput(entries, work, counterpart, input));
    else if (!entries.endedEarly(where.key)) report(where, added(work, input));
  }

  /** For a call that never ended in the recording. Its step ended for another reason, such as a timeout, and must again. */
  function waitForStepToEnd(where: Location, otherwise: Difference): Promise<never> {
    if (isAtCut(where.key)) stop();
    else if (!result && visits.has(rootOf(where.key))) {
      waitLimit ??= setTimeout(() => report(where, otherwise), waitLimitMs(entries, where.key));
    }
    return new Promise(() => {});
  }

  function startStep({ scope: key, path, node, state }: EventOf<"node.start">): void {
    const step = entries.reach("step", key);
    visits.set(key, { key, path, state });
    if (step && step.name !== node) {
      report({ key, path }, { kind: "route", problem: `the recording starts at ${quote(step.name)}.` });
    } else if (!step && key === rootOf(key) && isAtCut(key)) stop();
    else if (!step) reportUnrecorded({ key, path }, { type: "step", name: node, key }, undefined);
  }

  function endStep(event: EventOf<"node.end">): void {
    const { scope: key, next, error } = event;
    const visit = visits.get(key);
    const step = entries.take("step", key);
    visits.delete(key);
    if (parentKey(key) === "") {
      clearTimeout(waitLimit);
      waitLimit = undefined;
      visits.clear();
      if (isAtCut(key)) stop();
    }
    if (!visit || !step || (!step.next && entries.endedEarly(key))) return;

    const missed = entries.leftOut(key);
    const route = step.next
      ? `the recording goes on to ${quote(step.next)}, and today's code to ${quote(next)}.`
      : "the recording stops in this step, and today's code finishes it.";
    report(
      visit,
      compareFailures(step.error, error) ??
        (missed && leftOut(missed)) ??
        (step.next ? compareStates(entries, step, visit.state, event) : undefined) ??
        (step.next === next ? undefined : { kind: "route", problem: route }),
    );
  }

  function compareEvent(event: RunEvent): void {
    const { scope, path } = event;
    if (event.type === "node.start") startStep(event);
    else if (event.type === "node.end") endStep(event);
    else if (event.type === "nested.start" && !entries.reach("nested", scope)) {
      reportUnrecorded({ key: scope, path }, { type: "nested", name: event.workflow, key: scope }, event.state);
    } else if (event.type === "question" && !entries.reach("question", questionKey(event))) {
      const { name, prompt, data } = event;
      reportUnrecorded({ key: questionKey(event), path }, { type: "question", name, key: scope }, { prompt, data });
    }
  }

  /** The engine ignores what a listener throws, and a node may catch what its call throws. So a throw stops the replay. */
  function guarded<Args extends unknown[]>(work: (...args: Args) => void): (...args: Args) => void {
    return (...args) => {
      try {
        if (!result) work(...args);
      } catch (error) {
        stop(error);
      }
    };
  }

  function compareEnding(status: "done" | "paused" | "failed", failure: Failure | undefined): void {
    const [outermost = { key: "", path: [] }] = visits.values();
    if (outermost.key !== "" && isAtCut(outermost.key)) return;
    report(outermost, compareFailures(entries.reach("step", outermost.key)?.error, failure, failure));

    for (const visit of [...visits.values()].reverse()) {
      const missed = entries.leftOut(visit.key);
      report(visit, missed && leftOut(missed));
    }
    const next = entries.reach("step", outermost.key)?.next;
    const problem = `the recording goes on to ${quote(next ?? "")}, and today's code stops here, ${status}.`;
    if (next) report(outermost, { kind: "route", problem, cause: failure });
  }

  return {
    signal: controller.signal,
    onEvent: guarded(compareEvent),
    reportUnrecorded: guarded(reportUnrecorded),
    waitForStepToEnd,
    /** Throws the first difference, now that today's run is over. */
    finish(status: "done" | "paused" | "failed", failure?: Failure): void {
      clearTimeout(waitLimit);
      guarded(compareEnding)(status, failure);
      stop();
      if (result?.error) throw result.error;
    },
  };
}
