// The `review` option: gets an answer, decides whether it passes, and otherwise asks a person and learns from the reply.
// All that depends on what has been learnt happens inside records, so a resume or a replay decides the same.
import { checkRules, fingerprint, isFields, type Json, required, rule } from "@loopwright/base";
import type { Context } from "@loopwright/engine";
import type { AnySchema, Contract } from "../contract.ts";
import { answerId, readChecked } from "./checked.ts";
import { type ExampleCheck, readNotes } from "./notes.ts";
import { askPerson, type Reply } from "./question.ts";
import { type Setting, settingOf } from "./setting.ts";
import { cutoffFor, sampleOf } from "./standing.ts";
import type { Decision, Review, Setup, Trial } from "./types.ts";

export const REVIEW = rule(
  '"all", "doubts" or { accuracy }',
  (value) => value === "all" || value === "doubts" || isFields(value),
);

const SPOT_CHECKS = 0.05;

export function checkReview(where: string, review: Review | undefined): void {
  if (typeof review !== "object") return;
  checkRules(`the "review" of ${where}`, review, {
    accuracy: required(rule("above 0 and below 1, such as 0.95", (n) => typeof n === "number" && n > 0 && n < 1)),
    spotChecks: rule("from 0 to 1, such as 0.05", (n) => typeof n === "number" && n >= 0 && n <= 1),
  });
}

/** One model's answer. */
export interface Candidate {
  /** Which of the node's answerers gave it, from 0. */
  stage: number;
  /** As JSON, before the schema's transforms. Undefined if there was no usable answer. */
  answer: Json | undefined;
  confidence: number | undefined;
  /** With any of these, the answer never passes. */
  doubts: readonly string[];
  /** A doubt that the confidence already expresses, so that under `accuracy` the evidence decides. */
  closeCall?: string | undefined;
  likeliest?: readonly string[] | undefined;
  /** An example had the very same text, so the answer is no evidence. */
  isKnown: boolean;
  /** It is what a person said of this very case, so it passes. */
  isChecked?: boolean | undefined;
  /** It replaces the answer before it only if it passes on its own evidence. */
  isAdvice?: boolean | undefined;
}

export interface Case<C extends Candidate> {
  review: Review;
  text: string;
  media?: string | undefined;
  asked?: string | undefined;
  state?: unknown;
  /** What a person's answer must be. */
  schema?: AnySchema | undefined;
  contract: Contract;
  /** Each is asked only if the answer before it would go to a person. One may have nothing to add. */
  answerers: readonly ((ctx: Context<unknown>, earlier: C | undefined) => Promise<C | undefined>)[];
  /** Hears of each answer, and whether it is the last, before anyone is asked. */
  onDecided?: ((candidate: C, isLast: boolean, ctx: Context<unknown>) => Promise<unknown>) | undefined;
  /** Called inside a record, whose key it gets. */
  setup(key: string): Promise<Omit<Setup, "accuracy"> & { exampleChecks?: readonly ExampleCheck[] }>;
}

/** `checked` is the answer that a person gave, or that a later look let pass. Without it, the candidate's stands. */
export async function reviewed<C extends Candidate>(
  given: Case<C>,
  ctx: Context<unknown>,
): Promise<{ candidate: C; checked?: Reply }> {
  const setting = settingOf(ctx);
  const candidates: C[] = [];
  let decision: Decision | undefined;
  for (const [stage, answerer] of given.answerers.entries()) {
    async function askAndDecide(inner: Context<unknown>) {
      const candidate = await answerer(inner, candidates.at(-1));
      const isLast = stage === given.answerers.length - 1;
      if (!candidate && !isLast) return undefined;
      if (candidate) candidates.push(candidate);
      const step = { candidates, isNew: candidate !== undefined, isLast };
      const input = { text: given.text, answers: candidates.map(({ answer }) => answerId(answer)) };
      const decided = await inner.record("review", ({ key }) => decide(given, step, setting, key, inner), { input });
      if (candidate) await given.onDecided?.(candidate, decided !== undefined, inner);
      return decided;
    }
    decision = await ctx.scope("answer", askAndDecide, { input: { stage } });
    if (decision) break;
  }
  const { outcome } = decision as Decision;
  const candidate = standingAnswer(candidates, outcome !== "unsure");
  if (outcome === "passed" || setting.isTrial) return { candidate };
  const question = { reasons: reasonsFor(given.review, candidate), likeliest: candidate.likeliest };
  return { candidate, checked: await askPerson(given, decision as Decision, question, setting, ctx) };
}

/** The last usable answer that is more than advice, unless the very last has passed. */
export function standingAnswer<C extends Candidate>(candidates: readonly C[], hasPassed: boolean): C {
  const usable = candidates.findLast(({ answer, isAdvice }) => answer !== undefined && !isAdvice);
  return ((!hasPassed && usable) || candidates.at(-1)) as C;
}

export const isSettled = ({ doubts, closeCall, isAdvice }: Candidate) => doubts.length === 0 && !closeCall && !isAdvice;

/** Confidence as the evidence holds it: an answer with none ranks last, and one with doubts can never pass. */
export const rankOf = ({ confidence = 0, doubts }: Pick<Candidate, "confidence" | "doubts">) =>
  doubts.length > 0 ? -1 : Math.round(confidence * 1e5) / 1e5;

/** Gives nothing if the next answerer is to be asked. */
async function decide<C extends Candidate>(
  given: Case<C>,
  { candidates, isNew, isLast }: { candidates: readonly C[]; isNew: boolean; isLast: boolean },
  setting: Setting,
  key: string,
  ctx: Context<unknown>,
): Promise<Decision | undefined> {
  const { review, text, media, asked } = given;
  const { exampleChecks, ...rest } = await given.setup(key);
  const setup = { ...rest, accuracy: typeof review === "object" ? review.accuracy : undefined };
  const latest = candidates.at(-1) as C;
  const hasPromise = typeof review === "object";
  const cutoff = isNew && hasPromise ? await cutoffToday(latest, setup, exampleChecks, setting) : undefined;
  const isSure = isNew && (hasPromise ? latest.isChecked || rankOf(latest) >= (cutoff ?? Infinity) : isSettled(latest));
  if (!isSure && !isLast) return undefined;

  const spotChecks = hasPromise && !setting.isTrial ? (review.spotChecks ?? SPOT_CHECKS) : 0;
  const id = fingerprint([ctx.runId, key]);
  const draw = Number.parseInt(id.slice(-8), 16) / 2 ** 32;
  const outcome = !isSure || review === "all" ? "unsure" : draw < spotChecks ? "spot_check" : "passed";
  const at = performance.timeOrigin + performance.now();
  const trials = candidates.flatMap((candidate): Trial[] => {
    const version = setup.versions[candidate.stage] as string;
    const trial = { version, answer: answerId(candidate.answer), confidence: rankOf(candidate), at };
    const isSpotCheck = outcome === "spot_check" && candidate === latest;
    return candidate.isKnown ? [] : [{ ...trial, ...(isSpotCheck && { isSpotCheck }) }];
  });
  const { answer, confidence, doubts: reasons } = standingAnswer(candidates, outcome !== "unsure");
  const { place } = setting;
  const grounds = { confidence, cutoff, reasons, spotChecks, draw };
  const decision = { id, place, text, media, asked, answer, outcome, ...grounds, trials, setup } as const;
  ctx.emit({ type: "review", ...decision });
  return decision;
}

/** Gives the least confidence that passes, and notes this answer for the next time. */
async function cutoffToday(
  candidate: Candidate,
  setup: Setup,
  exampleChecks: readonly ExampleCheck[] | undefined,
  { store, place, mayLearn }: Setting,
): Promise<number | undefined> {
  let notes = await readNotes(store, place);
  if (setup.examples && exampleChecks && !notes.examples(setup.examples)) {
    await notes.keepExamples(setup.examples, exampleChecks);
    notes = await readNotes(store, place);
  }
  const version = setup.versions[candidate.stage] as string;
  const checked = await readChecked(store, place);
  const cutoff = cutoffFor(version, setup, checked, notes);
  if (mayLearn) await notes.keepSetup(setup);
  if (mayLearn && !candidate.isKnown)
    await notes.keepConfidence(sampleOf(version, setup, checked, notes), rankOf(candidate));
  return cutoff?.confidence;
}

/** A spot check gets the same words as an unsure answer, or reviewers would wave it through. */
function reasonsFor(review: Review, { doubts, closeCall }: Candidate): readonly string[] {
  if (typeof review === "object") return doubts.length > 0 ? doubts : ["Not sure enough, or picked at random."];
  const all = [...doubts, ...(closeCall ? [closeCall] : [])];
  return all.length > 0 ? all : ["Every answer is checked."];
}
