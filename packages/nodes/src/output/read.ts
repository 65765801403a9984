// Reads one reply against a contract: a value, when the reply has exactly one reading, or else problems.
import type { Problem } from "../../../models/src/error.ts";
import type { Contract, Verdict } from "./contract.ts";
import { LIMITS, TOO_LARGE, TOO_LONG } from "./limits.ts";
import { findPassages, type Passage } from "./reader/find.ts";
import { fit } from "./reader/fit.ts";
import { type Candidate, contradicts, isRestated, isTry } from "./reader/rivals.ts";
import { optionsLike } from "./reader/scalars.ts";
import { describe, facets } from "./reader/shape.ts";
import { clip, sameJson, show } from "./reader/values.ts";
import { isEcho, unwrap } from "./reader/wrappers.ts";

export type Reading<T> = Verdict<T> & { repairs: string[] };

type Judged<T> = Candidate & { reading: Reading<T> };

const TWO_ANSWERS = "The reply holds more than one answer, and they differ. Give exactly one.";

export async function readReply<T>(reply: string, contract: Contract<T>): Promise<Reading<T>> {
  if (reply.length > LIMITS.length) return refusal(TOO_LONG);
  const { passages, body, spoilt } = findPassages(reply);
  if (spoilt) return refusal(spoilt);
  if (passages.length === 0) return readBare(body, contract);

  const judged: Judged<T>[] = [];
  const seen = new Map<string, Judged<T>>();
  for (const passage of passages) {
    if (isEcho(passage.value, contract.json, contract.shape)) continue;
    // A model that loops says the same thing thousands of times.
    const source = reply.slice(passage.start, passage.end);
    const twin = passage.problems.length === 0 ? seen.get(source) : undefined;
    const candidate = twin ? { ...twin, passage } : await judge(passage, source, contract);
    if (passage.problems.length === 0) seen.set(source, candidate);
    judged.push(candidate);
  }
  if (judged.length === 0) return refusal("This is the schema itself. Give a value that fits it.");

  const answer = judged.find(({ reading, passage }) => reading.ok && !passage.aside);
  if (!answer) return likeliestFailure(judged, contract) ?? readBare(body, contract);
  if (judged.some((other) => isRival(other, answer, contract))) return refusal(TWO_ANSWERS);
  if (isRestated(reply.slice(passages.at(-1)?.end), answer.fitted)) return refusal(TWO_ANSWERS);
  const alone = reply.trim().length === answer.source.length;
  const found = alone ? [] : ["took the answer out of the text around it"];
  return { ...answer.reading, repairs: [...found, ...answer.reading.repairs] };
}

/** Fits and validates a value that is already parsed. */
export async function readValue<T>(value: unknown, contract: Contract<T>): Promise<Reading<T>> {
  return (await fitAndValidate(value, contract)).reading;
}

async function fitAndValidate<T>(value: unknown, contract: Contract<T>) {
  const { value: fitted, repairs, problems } = fit(value, contract.shape);
  // With this much wrong there is nothing to add, and a validator would list a million more.
  const hopeless = problems.length >= LIMITS.notes || problems[0]?.message === TOO_LARGE;
  const verdict = hopeless ? undefined : await contract.validate(fitted);
  const more = verdict?.ok === false ? verdict.problems.filter((problem) => !isCovered(problem, problems)) : [];
  const reading: Reading<T> =
    verdict?.ok && problems.length === 0
      ? { ...verdict, repairs }
      : { ok: false, problems: [...problems, ...more].slice(0, LIMITS.notes), repairs };
  return { fitted, reading };
}

/** Whether a known problem already speaks of this place, or of one inside or around it. */
function isCovered({ path }: Problem, known: readonly Problem[]): boolean {
  return known.some((other) => other.path.every((step, i) => i >= path.length || step === path[i]));
}

async function judge<T>(passage: Passage, source: string, contract: Contract<T>): Promise<Judged<T>> {
  const { value, keys } = unwrap(passage.value, contract.shape);
  const repairs = [...passage.repairs, ...keys.map((key) => `took the answer out of ${show(key)}`)];
  if (passage.problems.length > 0) {
    const { value: fitted, problems: faults } = fit(value, contract.shape);
    return { passage, source, fitted, faults, reading: { ok: false, problems: passage.problems, repairs: [] } };
  }
  const { fitted, reading } = await fitAndValidate(value, contract);
  const faults = reading.ok ? [] : reading.problems;
  return { passage, source, fitted, faults, reading: { ...reading, repairs: [...repairs, ...reading.repairs] } };
}

function isRival<T>(other: Judged<T>, answer: Judged<T>, contract: Contract<T>): boolean {
  if (other === answer || other.source === answer.source) return other.passage.problems.length > 0;
  if (other.reading.ok) return !sameJson(other.fitted, answer.fitted);
  if (!isTry(other, answer.fitted, contract.shape)) return false;
  return other.passage.start > answer.passage.start || contradicts(other, answer.fitted);
}

/** The failure to tell the model about: that of the longest passage, preferring those that try to answer. */
function likeliestFailure<T>(judged: Judged<T>[], contract: Contract<T>): Reading<T> | undefined {
  const failures = judged.filter(({ passage }) => !passage.aside);
  const tries = failures.filter((candidate) => isTry(candidate, undefined, contract.shape));
  return (tries.length > 0 ? tries : failures).sort((a, b) => b.source.length - a.source.length)[0]?.reading;
}

/** A reply with no JSON is an answer only when it is one of the schema's options, word for word. */
async function readBare<T>(body: string, contract: Contract<T>): Promise<Reading<T>> {
  if (body === "") return refusal("The reply is empty.");
  if (facets(contract.shape).some(({ options }) => options && optionsLike(body, options).length > 0)) {
    const reading = await readValue(body, contract);
    return { ...reading, repairs: ["quoted a bare answer", ...reading.repairs] };
  }
  const details = { expected: describe(contract.shape), received: show(clip(body)) };
  return { ok: false, problems: [{ path: [], message: "No JSON answer was found.", ...details }], repairs: [] };
}

export function refusal(message: string): Reading<never> {
  return { ok: false, problems: [{ path: [], message }], repairs: [] };
}
