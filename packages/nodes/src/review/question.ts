// Asks a person to check an answer, and keeps the reply as a checked answer.
import { isDeepStrictEqual } from "node:util";
import { isStandardSchema, type Json, type StandardSchema, schemaIssues, validateStandard } from "@loopwright/base";
import { type Context, collection, type Store } from "@loopwright/engine";
import type { AnySchema, Contract } from "../contract.ts";
import { renderProblems } from "../feedback.ts";
import { type Reading, readValue } from "../read.ts";
import { repair } from "../reader/repair.ts";
import { answerId, checkedAnswers } from "./checked.ts";
import type { Setting } from "./setting.ts";
import type { Decision, ReviewData } from "./types.ts";

/** For each review that was closed without a person, the fingerprint of the answer that it was closed with. */
export const closedReviews = (store: Store) => collection<string>(store, "reviews closed");

export interface Reply {
  output: unknown;
  isCorrection: boolean;
}

export async function askPerson(
  { contract, schema, state }: { contract: Contract; schema?: AnySchema | undefined; state?: unknown },
  decision: Decision,
  shown: Pick<ReviewData, "reasons" | "likeliest">,
  { store, place, user, mayLearn }: Setting,
  ctx: Context<unknown>,
): Promise<Reply> {
  const { id, text, answer: suggestion } = decision;
  const prompt = suggestion === undefined ? "What is the right answer?" : "Is this answer right? If not, correct it.";
  for (let { reasons } = shown; ; ) {
    const data: ReviewData = { review: id, text, ...shown, reasons };
    const given = await ctx.ask("review", { prompt, schema: asGiven(schema, contract), data, suggestion });
    const reading = await checkedOutput(given, suggestion, contract);
    if (!reading.ok) {
      reasons = [`The last answer could not be used:\n${renderProblems(reading.problems)}`];
      continue;
    }
    const { output, value } = reading.value;
    const learn = async () => {
      if (!mayLearn || (await closedReviews(store).get(id))?.value === answerId(given)) return;
      await checkedAnswers(store, place).add([{ decision, output, user, state: state as Json, run: ctx.runId }]);
    };
    await ctx.record("learn", learn, { input: [id, given] });
    return { output: value, isCorrection: output !== suggestion };
  }
}

/**
 * Reads a person's answer. `value` is what the node gives, and `output` the JSON to keep. That is the suggestion itself
 * where both come to the same value: a form fills in defaults, which does not make the suggestion wrong.
 */
export async function checkedOutput(
  given: Json,
  suggestion: Json | undefined,
  contract: Contract,
): Promise<Reading<{ output: Json; value: unknown }>> {
  const reading = await readValue(given, contract);
  if (!reading.ok) return reading;
  const suggested = suggestion === undefined ? undefined : await readValue(suggestion, contract);
  const isSame = suggested?.ok && isDeepStrictEqual(suggested.value, reading.value);
  return { ...reading, value: { output: isSame ? (suggestion as Json) : given, value: reading.value } };
}

/**
 * Accepts what the node's schema does, but gives it back untransformed, since a checked answer is kept as JSON.
 * A question cannot wait for an async rule, so that is tried after the answer has come.
 */
function asGiven(schema: AnySchema | undefined, contract: Contract): StandardSchema<Json> {
  function validate(value: unknown) {
    const issues = schemaIssues(value, contract.json);
    if (issues.length > 0) return { issues };
    const result = isStandardSchema(schema) ? validateStandard(schema, repair(value, contract.shape).value) : {};
    if (result instanceof Promise) result.catch(() => {});
    return "issues" in result && result.issues ? result : { value };
  }
  const methods = { vendor: "loopwright", version: 1, validate, jsonSchema: { input: () => contract.json } };
  return { "~standard": methods };
}
