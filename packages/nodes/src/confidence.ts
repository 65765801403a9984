// One number that ranks answers, from whichever there are of token probabilities, votes and grounding.
// It is no promise: `review` finds out from checked answers what each level is worth.
import type { TokenLogprob } from "@loopwright/models";
import type { Answer, Evidence } from "./answer.ts";

/** Stands in for the probability of a reply that came with none. */
const UNKNOWN = 0.5;
/** What is left of the confidence after each doubt, and after each reply that had to be asked for again. */
const AFTER = { doubt: 0.25, retry: 0.25 };

/** The probability that the model gave its own reply, after `retries` replies that could not be used. */
export function supportOfReply(logprobs: readonly TokenLogprob[] | undefined, retries: number): number | undefined {
  if (!logprobs?.length) return undefined;
  const sum = logprobs.reduce((total, { logprob }) => total + Math.min(logprob, 0), 0);
  return Number.isNaN(sum) ? undefined : Math.exp(sum) * AFTER.retry ** retries;
}

/** `agreeing` of all `votes` gave the very answer that was taken. `answers` are those of the voters that gave any. */
export function supportOfVotes(answers: readonly Answer<unknown>[], agreeing: number, votes: number): number {
  const mean = answers.reduce((sum, { support = UNKNOWN }) => sum + support, 0) / answers.length;
  return (mean * (agreeing + 0.5)) / (votes + 1);
}

/** The whole is right only if every piece is. */
export function supportOfPieces(answers: readonly Answer<unknown>[]): number | undefined {
  if (answers.every(({ support }) => support === undefined)) return undefined;
  return answers.reduce((product, { support = UNKNOWN }) => product * support, 1);
}

/** `coverage` is low when the answer leaves over words of the source that the examples would have taken. */
export function confidenceOf(
  { support }: Answer<unknown>,
  { spans, doubts }: Pick<Evidence, "spans" | "doubts">,
  coverage = 1,
) {
  if (support === undefined && spans.length + doubts.length === 0) return undefined;
  return (support ?? UNKNOWN) * coverage * AFTER.doubt ** doubts.length;
}
