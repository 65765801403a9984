// Follows today's run beside the recording, and stops it at the first difference or where the recording ends.
import type { Failure, JsonObject, RunEvent } from "loopwright";
import type { Contents, Entry } from "../recording/format.ts";
import { parentOf, questionKey, rootOf } from "../recording/keys.ts";
import {
  added,
  compareFailures,
  compareStates,
  type Difference,
  leftOut,
  otherInput,
  type Place,
  quote,
  ReplayError,
} from "./difference.ts";
import type { Tape } from "./tape.ts";

/** How much longer than in the recording a step may wait for whatever ended it then. */
const PATIENCE_MS = 1000;

type Heard<T> = Extract<RunEvent, { type: T }>;

export type Referee = ReturnType<typeof createReferee>;

export function createReferee(recording: Contents, tape: Tape) {
  const controller = new AbortController();
  /** The visits under way, outermost first, each with the state that it began from. */
  const visits = new Map<string, Place & { state: JsonObject }>();
  let verdict: { error?: unknown } | undefined;
  let patience: ReturnType<typeof setTimeout> | undefined;

  function stop(error?: unknown): void {
    verdict ??= { error };
    controller.abort();
  }

  function differ(place: Place, difference: Difference | undefined): void {
    if (difference) stop(new ReplayError(place, difference));
  }

  /** Whether this is in the step that the recording stops in, or past it. */
  const isAtCut = (key: string) => recording.ending === "cut" && !tape.reach("step", rootOf(key))?.next;

  /** Judges work that the recording has no key for. */
  function unknown(place: Place, work: Pick<Entry, "type" | "name">, input: unknown): void {
    const counterpart = tape.counterpart(place.key);
    if (counterpart) differ(place, otherInput(tape, work, counterpart, input));
    else if (!tape.brokeOff(place.key)) differ(place, added(work, input));
  }

  /** For a call that has no outcome. Something else ended its step in the recording, and must do so again. */
  function stall(place: Place, otherwise: Difference): Promise<never> {
    const then = tape.reach("step", rootOf(place.key))?.ms ?? 0;
    if (isAtCut(place.key)) stop();
    else if (!verdict && visits.has(rootOf(place.key))) {
      patience ??= setTimeout(() => differ(place, otherwise), Math.min(then + PATIENCE_MS, 2 ** 31 - 1));
    }
    return new Promise(() => {});
  }

  function startStep({ scope: key, path, node, state }: Heard<"node.start">): void {
    const step = tape.reach("step", key);
    visits.set(key, { key, path, state });
    if (step && step.name !== node) {
      differ({ key, path }, { kind: "route", problem: `the recording starts at ${quote(step.name)}.` });
    } else if (!step && key === rootOf(key) && isAtCut(key)) stop();
    else if (!step) unknown({ key, path }, { type: "step", name: node }, undefined);
  }

  function endStep(event: Heard<"node.end">): void {
    const { scope: key, next, error } = event;
    const visit = visits.get(key);
    const step = tape.take("step", key);
    visits.delete(key);
    if (parentOf(key) === "") {
      clearTimeout(patience);
      patience = undefined;
      visits.clear();
      if (isAtCut(key)) stop();
    }
    if (!visit || !step || (!step.next && tape.brokeOff(key))) return;

    const missed = tape.missed(key);
    const route = step.next
      ? `the recording goes on to ${quote(step.next)}, and today's code to ${quote(next)}.`
      : "the recording stops in this step, and today's code finishes it.";
    differ(
      visit,
      compareFailures(step.error, error) ??
        (missed && leftOut(missed)) ??
        (step.next ? compareStates(tape, step, visit.state, event) : undefined) ??
        (step.next === next ? undefined : { kind: "route", problem: route }),
    );
  }

  function judge(event: RunEvent): void {
    const { scope, path } = event;
    if (event.type === "node.start") startStep(event);
    else if (event.type === "node.end") endStep(event);
    else if (event.type === "nested.start" && !tape.reach("nested", scope)) {
      unknown({ key: scope, path }, { type: "nested", name: event.workflow }, event.state);
    } else if (event.type === "question" && !tape.reach("question", questionKey(event))) {
      const { name, prompt, data } = event;
      unknown({ key: questionKey(event), path }, { type: "question", name }, { prompt, data });
    }
  }

  /** The engine lets no listener fail a run, and a node can catch what its call throws. Neither may hide a fault. */
  function guarded<Args extends unknown[]>(work: (...args: Args) => void): (...args: Args) => void {
    return (...args) => {
      try {
        if (!verdict) work(...args);
      } catch (error) {
        stop(error);
      }
    };
  }

  function judgeEnding(status: "done" | "paused" | "failed", failure: Failure | undefined): void {
    const [outermost = { key: "", path: [] }] = visits.values();
    if (outermost.key !== "" && isAtCut(outermost.key)) return;
    differ(outermost, compareFailures(tape.reach("step", outermost.key)?.error, failure, failure));

    for (const visit of [...visits.values()].reverse()) {
      const missed = tape.missed(visit.key);
      differ(visit, missed && leftOut(missed));
    }
    const next = tape.reach("step", outermost.key)?.next;
    const problem = `the recording goes on to ${quote(next ?? "")}, and today's code stops here, ${status}.`;
    if (next) differ(outermost, { kind: "route", problem, cause: failure });
  }

  return {
    signal: controller.signal,
    hear: guarded(judge),
    unknown: guarded(unknown),
    stall,
    /** Throws the first difference, now that today's run is over. */
    conclude(status: "done" | "paused" | "failed", failure?: Failure): void {
      clearTimeout(patience);
      guarded(judgeEnding)(status, failure);
      verdict ??= {};
      if (verdict.error) throw verdict.error;
    },
  };
}
