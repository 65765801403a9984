// Reads one reply against a contract: a value, when the reply has exactly one reading, or else problems.

import { clip, sameJson, show } from "@loopwright/base";
import type { Problem } from "@loopwright/models";
import type { Contract, Validation } from "./contract.ts";
import { LIMITS, TOO_LARGE, TOO_LONG } from "./limits.ts";
import { type Candidate, contradicts, isRestated, triesToAnswer } from "./reader/candidates.ts";
import { withoutDecoration } from "./reader/decoration.ts";
import { findPassages, type Passage, type ScanResult } from "./reader/find.ts";
import { repair } from "./reader/repair.ts";
import { optionsLike } from "./reader/scalars.ts";
import { describe, facets } from "./reader/shape.ts";
import { repeatsSchema, unwrap } from "./reader/wrappers.ts";

export type Reading<T> = Validation<T> & { repairs: string[] };

type ReadCandidate<T> = Candidate & { reading: Reading<T> };

const TWO_ANSWERS = "The reply holds more than one answer, and they differ. Give exactly one.";

export async function readReply<T>(reply: string, contract: Contract<T>): Promise<Reading<T>> {
  if (reply.length > LIMITS.length) return refusal(TOO_LONG);
  const scan = findPassages(reply);
  const reading = await readPassages(reply, scan, contract);
  const plain = reading.ok ? undefined : withoutDecoration(scan.body);
  if (!plain) return reading;
  const again = await readPassages(plain.text, findPassages(plain.text), contract);
  return again.ok ? { ...again, repairs: [plain.repair, ...again.repairs] } : reading;
}

async function readPassages<T>(reply: string, scan: ScanResult, contract: Contract<T>): Promise<Reading<T>> {
  const { passages, body, fatal } = scan;
  if (fatal) return refusal(fatal);
  if (passages.length === 0) return readBare(body, contract);

  const candidates: ReadCandidate<T>[] = [];
  const seen = new Map<string, ReadCandidate<T>>();
  for (const passage of passages) {
    if (repeatsSchema(passage.value, contract.json, contract.shape)) continue;
    // A model that loops says the same thing thousands of times.
    const source = reply.slice(passage.start, passage.end);
    const same = passage.problems.length === 0 ? seen.get(source) : undefined;
    const candidate = same ? { ...same, passage } : await readPassage(passage, source, contract);
    if (passage.problems.length === 0) seen.set(source, candidate);
    candidates.push(candidate);
  }
  if (candidates.length === 0) return refusal("This is the schema itself. Give a value that fits it.");

  const answer = candidates.find(({ reading, passage }) => reading.ok && !passage.incidental);
  // The bare word TRUE parses as a boolean, and may yet be one of an enum's options.
  if (!answer && isOption(body, contract)) return readBare(body, contract);
  if (!answer) return likeliestFailure(candidates, contract) ?? readBare(body, contract);
  if (candidates.some((other) => conflictsWith(other, answer, contract))) return refusal(TWO_ANSWERS);
  if (isRestated(reply.slice(passages.at(-1)?.end), answer.repaired)) return refusal(TWO_ANSWERS);
  const alone = reply.trim().length === answer.source.length;
  const found = alone ? [] : ["took the answer out of the text around it"];
  return { ...answer.reading, repairs: [...found, ...answer.reading.repairs] };
}

/** Repairs and validates a value that is already parsed. */
export async function readValue<T>(value: unknown, contract: Contract<T>): Promise<Reading<T>> {
  return (await repairAndValidate(value, contract)).reading;
}

async function repairAndValidate<T>(value: unknown, contract: Contract<T>) {
  const { value: repaired, repairs, problems } = repair(value, contract.shape);
  // With this much wrong there is nothing to add, and a validator would list a million more.
  const hopeless = problems.length >= LIMITS.notes || problems[0]?.message === TOO_LARGE;
  const validation = hopeless ? undefined : await contract.validate(repaired);
  const more = validation?.ok === false ? validation.problems.filter((problem) => !isCovered(problem, problems)) : [];
  const reading: Reading<T> =
    validation?.ok && problems.length === 0
      ? { ...validation, repairs }
      : { ok: false, problems: [...problems, ...more].slice(0, LIMITS.notes), repairs };
  return { repaired, reading };
}

/** Whether a known problem already is about this path, or about one inside or around it. */
function isCovered({ path }: Problem, known: readonly Problem[]): boolean {
  return known.some((other) => other.path.every((step, i) => i >= path.length || step === path[i]));
}

async function readPassage<T>(passage: Passage, source: string, contract: Contract<T>): Promise<ReadCandidate<T>> {
  const { value, keys } = unwrap(passage.value, contract.shape);
  const repairs = [...passage.repairs, ...keys.map((key) => `took the answer out of ${show(key)}`)];
  if (passage.problems.length > 0) {
    const { value: repaired, problems: faults } = repair(value, contract.shape);
    return { passage, source, repaired, faults, reading: { ok: false, problems: passage.problems, repairs: [] } };
  }
  const { repaired, reading } = await repairAndValidate(value, contract);
  const faults = reading.ok ? [] : reading.problems;
  return { passage, source, repaired, faults, reading: { ...reading, repairs: [...repairs, ...reading.repairs] } };
}

function conflictsWith<T>(other: ReadCandidate<T>, answer: ReadCandidate<T>, contract: Contract<T>): boolean {
  if (other === answer || other.source === answer.source) return other.passage.problems.length > 0;
  if (other.reading.ok) return !sameJson(other.repaired, answer.repaired);
  if (!triesToAnswer(other, answer.repaired, contract.shape)) return false;
  return other.passage.start > answer.passage.start || contradicts(other, answer.repaired);
}

/** The failure to tell the model about: that of the longest passage, preferring those that try to answer. */
function likeliestFailure<T>(candidates: ReadCandidate<T>[], contract: Contract<T>): Reading<T> | undefined {
  const failures = candidates.filter(({ passage }) => !passage.incidental);
  const tries = failures.filter((candidate) => triesToAnswer(candidate, undefined, contract.shape));
  return (tries.length > 0 ? tries : failures).sort((a, b) => b.source.length - a.source.length)[0]?.reading;
}

/** A reply with no JSON is an answer only when it is one of the schema's options, word for word. */
async function readBare<T>(body: string, contract: Contract<T>): Promise<Reading<T>> {
  if (body === "") return refusal("The reply is empty.");
  if (isOption(body, contract)) {
    const reading = await readValue(body, contract);
    return { ...reading, repairs: ["quoted a bare answer", ...reading.repairs] };
  }
  const details = { expected: describe(contract.shape), received: show(clip(body)) };
  return { ok: false, problems: [{ path: [], message: "No JSON answer was found.", ...details }], repairs: [] };
}

function isOption(body: string, { shape }: Contract): boolean {
  return facets(shape).some(({ options }) => options && optionsLike(body, options).length > 0);
}

export function refusal(message: string): Reading<never> {
  return { ok: false, problems: [{ path: [], message }], repairs: [] };
}
