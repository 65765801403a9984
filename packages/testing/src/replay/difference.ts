// The kinds of difference between today's code and a recording, and the error that reports one.
import { isDeepStrictEqual } from "node:util";
import { type Failure, type JsonObject, quote, valueAt } from "@loopwright/base";
import { applyChanges, type Change } from "@loopwright/engine";
import type { RecordedEntry, StepEntry } from "../recording/format.ts";
import { isWait } from "../recording/keys.ts";
import { showDiff, visible } from "./diff.ts";
import type { Entries, WorkWithInput } from "./entries.ts";

export interface Difference {
  readonly kind: "prompt" | "call" | "question" | "input" | "state" | "route" | "failure";
  readonly problem: string;
  readonly diff?: string;
  readonly cause?: unknown;
}

/** Where it happened: the engine's key, and the names of the nodes, branches and items that lead there. */
export interface Location {
  readonly key: string;
  readonly path: readonly string[];
}

export class ReplayError extends Error {
  override readonly name = "ReplayError";
  readonly kind: Difference["kind"];
  /** The node of the outermost workflow. */
  readonly node: string | undefined;
  readonly path: readonly string[];

  constructor({ key, path }: Location, { kind, problem, diff, cause }: Difference) {
    const step = `step ${Number.parseInt(key, 10) + 1}`;
    const where = path.length > 0 ? `at node ${path.map(quote).join(" › ")} (${step})` : "at the start";
    const summary = `The replay differs ${where}: ${problem}`.split("\n").map(visible).join("\n");
    const fix = "If the change is meant, record the run again.";
    super([summary, diff, fix].filter(Boolean).join("\n\n"), cause === undefined ? undefined : { cause });
    this.kind = kind;
    this.node = path[0];
    this.path = path;
  }
}

export type Work = Pick<RecordedEntry, "type" | "name" | "key">;

function describe({ type, name, key }: Work): { kind: Difference["kind"]; noun: string } {
  if (type === "question") return { kind: "question", noun: `question ${quote(name)}` };
  if (type === "nested") return { kind: "input", noun: `nested run of ${quote(name)}` };
  if (type === "step") return { kind: "route", noun: `step at ${quote(name)}` };
  if (type === "wait" || isWait(key)) return { kind: "call", noun: `wait ${quote(name)}` };
  if (name === "model") return { kind: "prompt", noun: "model call" };
  return {
    kind: "call",
    noun: name.startsWith("tool:") ? `call to tool ${quote(name.slice(5))}` : `call ${quote(name)}`,
  };
}

export function leftOut(work: Work): Difference {
  const { kind, noun } = describe(work);
  return { kind, problem: `the recording has a ${noun} that today's code leaves out.` };
}

export function added(work: Work, input: unknown): Difference {
  const { kind, noun } = describe(work);
  const problem = `today's code has a ${noun} that the recording lacks.`;
  return { kind, problem, diff: showDiff(undefined, input) };
}

export function otherInput(entries: Entries, work: Work, recorded: WorkWithInput, input: unknown): Difference {
  const { kind, noun } = describe(work);
  const then = recorded.input && Object.fromEntries(recorded.input.map(([name, ref]) => [name, entries.value(ref)]));
  const diff = showDiff(then, input);
  if (diff === "") return { kind: "input", problem: `the item or scope around the ${noun} has other input.` };
  if (!then) return { kind, problem: `the ${noun} has other input. The recording has only the old one's hash.`, diff };
  return { kind, problem: kind === "prompt" ? "the prompt has changed." : `the ${noun} has other input.`, diff };
}

/** The problems that follow these words are in our wording, which may change from release to release. */
const withoutOurWording = (failure: Failure | undefined) =>
  failure?.message.replace(/(The model gave no usable).*/s, "$1");

export function compareFailures(then: Failure | undefined, now: Failure | undefined, cause?: unknown) {
  if (then?.code === now?.code && withoutOurWording(then) === withoutOurWording(now)) return undefined;
  const kind = "failure";
  if (!now) return { kind, problem: `today it does not fail. The recording has: ${then?.message}` } as const;
  if (!then) return { kind, problem: `today it fails. ${now.message}`, cause } as const;
  const diff = showDiff({ code: then.code, message: then.message }, { code: now.code, message: now.message });
  return { kind, problem: "it fails in another way.", diff, cause } as const;
}

/** Only what the step did is compared, so a key that today's schema adds with a default is no difference. */
export function compareStates(
  entries: Entries,
  step: StepEntry,
  before: JsonObject,
  today: { state: JsonObject; changes: readonly Change[] },
): Difference | undefined {
  const changes = (step.changes ?? []).map(({ op, path, value }) =>
    value === undefined ? { op, path } : { op, path, value: entries.value(value) },
  ) as Change[];
  if (isDeepStrictEqual(changes, today.changes)) return undefined;

  // Other changes can still lead to the same state. Today's state may lack the list or text that one appends to.
  const fits = ({ op, path, value }: Change) =>
    op !== "append" || valueAt(before, path)?.constructor === value?.constructor;
  const applicable = changes.map((change) => (fits(change) ? change : ({ ...change, op: "set" } as Change)));
  const recorded = applyChanges(before, applicable);
  const keys = [...new Set([...Object.keys(recorded), ...Object.keys(today.state)])];
  const different = keys.filter((key) => !isDeepStrictEqual(recorded[key], today.state[key]));
  if (different.length === 0) return undefined;
  const pick = (state: JsonObject) => Object.fromEntries(different.map((key) => [key, state[key]]));
  return { kind: "state", problem: "it leaves another state.", diff: showDiff(pick(recorded), pick(today.state)) };
}
