// A recording is what a run did, as a list of entries in the order that it happened. Each has the engine's key for that
// work, which today's code gets again only by doing the same work, with the same input, in the same place.
//
// This is version 3. Versions 1 and 2 are still read: all their steps have the keys of that store format. Recordings
// live in users' repositories, so a change here or to the engine's keys needs a new number.
import { readFile, stat } from "node:fs/promises";
import { invalid, isNestedDeeper, type WorkflowError } from "@loopwright/base";
import type { StoredRecord } from "@loopwright/engine";
import { z } from "zod";

export const KIND = "loopwright.recording";
export const VERSION = 3;
const MAX_BYTES = 500_000_000;
/** The engine's limit on a value, and the levels that a recording puts around one. */
const MAX_DEPTH = 210;

const index = z.int().min(0);
/** A link stands for a list: it names the link of that list less its last item, and then that item's value. */
const Pool = z.object({ values: z.array(z.unknown()), links: z.array(z.tuple([index, index])) });
/** A value in the pool, or a list: its first value, and the last link of the rest. */
const Ref = z.union([index, z.tuple([index, index])]);
const Failure = z.object({ code: z.string(), message: z.string(), node: z.string().optional() });

const common = {
  key: z.string(),
  name: z.string(),
  /** Its step ran again and left this out, so today's code may leave it out too. */
  optional: z.literal(true).optional(),
};
/** What the work was given, field by field. It serves only to show a difference. */
const input = z.array(z.tuple([z.string(), Ref])).optional();

const Change = z.object({
  op: z.enum(["set", "append", "remove"]),
  path: z.array(z.union([z.string(), z.number()])).min(1),
  value: Ref.optional(),
});

/** A visit to the node `name`. With no `next` it never ended. */
const StepEntry = z.object({
  type: z.literal("step"),
  ...common,
  changes: z.array(Change).optional(),
  next: z.string().optional(),
  error: Failure.optional(),
  ms: z.number().min(0),
});

const Thrown: z.ZodType<NonNullable<StoredRecord["error"]>> = z.object({
  name: z.string(),
  message: z.string(),
  code: z.string().optional(),
  class: z.string().optional(),
  extends: z.array(z.string()).optional(),
  lost: z.array(z.string()).optional(),
  fields: z.custom<never>((fields) => typeof fields === "object").optional(),
  cause: z.lazy(() => Thrown).optional(),
  value: z.custom<never>().optional(),
});

/** A record, or a wait that has ended. */
const CallEntry = z.object({
  type: z.literal("call"),
  ...common,
  input,
  value: z.unknown().optional(),
  error: Thrown.optional(),
  /** It began and never finished. It is "met" if its step then ran again, and "left" if not. */
  cutOff: z.enum(["left", "met"]).optional(),
});

const QuestionEntry = z.object({
  type: z.literal("question"),
  ...common,
  id: z.string(),
  input,
  answer: z.unknown().optional(),
});

const NestedEntry = z.object({ type: z.literal("nested"), ...common, input });

/** A sleep, a signal or a deadline that the run still waits for. */
const OpenWait = z.object({ type: z.literal("wait"), ...common });

/** The moment at which the branch or item `name` failed its `parallel` or `each`. */
const FailedPart = z.object({ type: z.literal("failure"), ...common });

const Recording = z.object({
  kind: z.literal(KIND),
  version: z.literal([1, 2, VERSION]),
  id: z.string(),
  workflow: z.string(),
  /** How many of the first steps began under store format 1. */
  format1Steps: index.optional(),
  format2Steps: index.optional(),
  /** "cut" when the recording stops for a reason outside the code: a crash, an abort, a limit, a run still going. */
  ending: z.enum(["done", "paused", "failed", "cut"]),
  error: Failure.optional(),
  /** `node` and `error` are for a fork, which can begin anywhere. */
  start: z.object({ state: z.unknown(), node: z.string().optional(), error: Failure.optional() }),
  entries: z.array(
    z.discriminatedUnion("type", [StepEntry, CallEntry, QuestionEntry, NestedEntry, OpenWait, FailedPart]),
  ),
  pool: Pool,
});

export type Pool = z.infer<typeof Pool>;
export type Ref = z.infer<typeof Ref>;
export type StepEntry = z.infer<typeof StepEntry>;
export type CallEntry = z.infer<typeof CallEntry>;
export type Contents = z.infer<typeof Recording>;
export type RecordedEntry = Contents["entries"][number];

/** One run as JSON. Beyond these fields, its shape belongs to its `version`. */
export interface Recording {
  readonly kind: string;
  readonly version: number;
  readonly id: string;
  readonly workflow: string;
}

export function badRecording(what: string, problem: string, cause?: unknown): WorkflowError {
  const fix = 'Make one with "loopwright export <id>" or exportRun(store, id).';
  return invalid(`${what} ${problem} ${fix}`, cause);
}

export async function readRecording(source: Recording | string | URL): Promise<Contents> {
  const isFile = typeof source === "string" || source instanceof URL;
  const what = isFile ? `The recording ${JSON.stringify(String(source).slice(0, 500))}` : "The recording";
  const data = (isFile ? await readJson(source, what) : source) as Partial<Recording> | null | undefined;

  if (data?.kind !== KIND) throw badRecording(what, `is not a recording: its "kind" is not "${KIND}".`);
  if (Number(data.version) > VERSION) {
    const problem = `${what} has version ${Number(data.version)}, and this Loopwright reads up to ${VERSION}.`;
    throw invalid(`${problem} Upgrade Loopwright to replay it.`);
  }
  if (isNestedDeeper(data, MAX_DEPTH)) throw badRecording(what, `is nested past the limit of ${MAX_DEPTH} levels.`);
  const parsed = Recording.safeParse(data);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues as [z.core.$ZodIssue];
  throw badRecording(what, `is damaged at ${z.core.toDotPath(path)}: ${message}.`);
}

async function readJson(file: string | URL, what: string): Promise<unknown> {
  try {
    if ((await stat(file)).size > MAX_BYTES) throw new Error("it is past the limit of 500 MB");
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await readFile(file)));
  } catch (cause) {
    throw badRecording(what, `cannot be read as UTF-8 JSON: ${(cause as Error).message}.`, cause);
  }
}
