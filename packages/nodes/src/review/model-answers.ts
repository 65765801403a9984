// `review` on `structured` and `text`: each model's answer as a candidate, with checked answers among its examples.
import { fingerprint, type Json, showPath } from "@loopwright/base";
import { type Context, placeOf } from "@loopwright/engine";
import { type ModelChoice, ModelError, mediaParts, modelId } from "@loopwright/models";
import type { Generated, Spent } from "../answer.ts";
import { isBeyondModel, report, stagesOf } from "../cascade.ts";
import { type AnySchema, toContract } from "../contract.ts";
import { toMessages } from "../messages.ts";
import { lastUserText } from "../prompt/requests.ts";
import { readValue } from "../read.ts";
import { type Request, request } from "../request.ts";
import { toDocument } from "../source/document.ts";
import { weaknessesIn } from "../source/reading.ts";
import { plainText } from "./checked.ts";
import { recallChecked } from "./recall.ts";
import { type Candidate, reviewed } from "./review.ts";
import { settingOf } from "./setting.ts";
import type { Review } from "./types.ts";
import { modelVersion, optionsVersion } from "./version.ts";

type Call = Request<unknown>;
type ModelCandidate = Candidate & { model: ModelChoice | undefined; result: Generated<unknown> | ModelError };

/** What a person's answer must be when there is no schema. */
export const TEXT = toContract({ type: "string", minLength: 1 }, async (value) => ({ ok: true, value }));

export async function askWithReview(
  where: string,
  given: Call,
  { options, review, state }: { options: object; review: Review; state: unknown },
  ctx: Context<unknown>,
): Promise<Generated<unknown>> {
  const source = given.source === undefined ? undefined : await toDocument(where, given.source, ctx, undefined);
  const messages = toMessages(where, given.prompt);
  const text = source?.text ?? lastUserText(messages);
  const media = mediaParts(messages).length > 0 ? fingerprint(mediaParts(messages)) : undefined;
  const textAt = source ? -1 : messages.findLastIndex(({ role }) => role === "user");
  const asked = fingerprint([given.system, messages.filter((_, index) => index !== textAt)]);
  const contract = given.contract ?? TEXT;
  const setting = settingOf(ctx);
  // With no source, there is no telling whether the answer rests on a weak place of a batch row's document.
  const ofDocument = source ? [] : weaknessesIn(placeOf(ctx).labels.document);

  const recall = () => recallChecked({ text, asked, state }, contract, setting);
  const recalled = typeof review === "object" && !media ? await ctx.record("examples", recall, { input: text }) : {};
  const { learnt = [], known } = recalled as Partial<Awaited<ReturnType<typeof recall>>>;
  const hidden = new Set(learnt.map(({ input }) => plainText(input)));
  // A case that is being tried must not be shown its own answer.
  if (setting.isTrial) hidden.add(plainText(text));
  const own = given.examples ?? [];
  const examples = [...own.filter(({ input }) => !hidden.has(plainText(String(input)))), ...learnt];
  const isKnown = !media && examples.some(({ input }) => plainText(String(input)) === plainText(text));

  const stages = stagesOf(given.model, ctx);
  const shared = optionsVersion(options, given.contract);
  // A later model of a cascade gets what the earlier ones leave, so they are part of its version.
  const versions = () =>
    stages.map((_, i) => fingerprint([shared, stages.slice(0, i + 1).map((model) => modelVersion(model, ctx.deps))]));

  async function ask(model: ModelChoice | undefined, stage: number, inner: Context<unknown>): Promise<ModelCandidate> {
    const reading = known === undefined ? undefined : await readValue(known, contract);
    if (reading?.ok) {
      const result = byPerson(reading.value, { attempts: [], usage: {} });
      return { model, stage, result, answer: known, confidence: undefined, doubts: [], isKnown, isChecked: true };
    }
    let answer: Json | undefined;
    const onAnswer = (json: unknown) => (answer = json as Json);
    const result = await request(where, { ...given, source, examples, model, onAnswer }, inner).catch((error) => {
      if (stage < stages.length - 1 ? isBeyondModel(error) : isInvalidOutput(error)) return error as ModelError;
      throw error;
    });
    const base = { model, stage, result, answer, isKnown };
    if (result instanceof ModelError) return { ...base, confidence: undefined, doubts: [whyUnusable(result)] };
    const doubts = result.doubts.map(({ path, reason }) => (path.length > 0 ? `${showPath(path)}: ${reason}` : reason));
    return { ...base, confidence: result.confidence, doubts: [...doubts, ...ofDocument] };
  }

  async function onDecided({ model, result, isChecked }: ModelCandidate, isLast: boolean, inner: Context<unknown>) {
    if (stages.length === 1 || isChecked) return;
    const reason = result instanceof ModelError ? result.code : isLast ? undefined : "unsure";
    await report(inner, { model: modelId(model as ModelChoice), answered: !reason, ...(reason && { reason }) });
  }

  const { candidate, checked } = await reviewed<ModelCandidate>(
    {
      ...{ review, text, media, asked, state, contract, onDecided },
      schema: (options as { schema?: AnySchema }).schema,
      answerers: stages.map((model, stage) => (inner) => ask(model, stage, inner)),
      setup: async () => ({ versions: versions() }),
    },
    ctx,
  );
  const { result, model, stage } = candidate;
  const who = stages.length > 1 && !candidate.isChecked && { answeredBy: modelId(model as ModelChoice), stage };
  if (!(result instanceof ModelError) && !checked?.isCorrection) {
    return { ...result, ...who, ...(checked && { doubts: [], unsure: [] }) };
  }
  if (!checked) throw result;
  return byPerson(checked.output, result);
}

/** What was known of a model's answer does not hold for a person's. */
function byPerson(output: unknown, { attempts, usage }: Spent): Generated<unknown> {
  const evidence = { spans: [], doubts: [], rejected: [], unsure: [], confidence: undefined };
  return { output, ...evidence, attempts: [...attempts], usage };
}

const isInvalidOutput = (error: unknown) => error instanceof ModelError && error.code === "invalid_output";

function whyUnusable({ attempts, message }: ModelError): string {
  const problems = attempts.at(-1)?.problems.map((problem) => problem.message) ?? [];
  return `The model gave no usable answer. ${problems.length > 0 ? problems.slice(0, 3).join(" ") : message}`;
}
