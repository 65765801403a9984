// A classifier's two answerers: its examples, and then a model, if there is one and the examples leave it open.
import { fingerprint, invalid, type Json, quote, show } from "@loopwright/base";
import { addUsage, type Context } from "@loopwright/engine";
import { type EmbeddingModelChoice, type ModelChoice, type ModelUsage, toEmbedder } from "@loopwright/models";
import { readChecked } from "../review/checked.ts";
import type { Candidate } from "../review/review.ts";
import type { Setting } from "../review/setting.ts";
import { idsOf } from "../review/standing.ts";
import { modelVersion } from "../review/version.ts";
import {
  askModel,
  type Choice,
  CLEAR_LEAD,
  type Duel,
  isInvalidOutput,
  leadOf,
  toChoice,
  tryModel,
} from "./ask-model.ts";
import { whyUnfamiliar } from "./familiar.ts";
import { fitOf, METHOD } from "./fit.ts";
import type { LabelSet } from "./labels.ts";
import { normsWith, withChecked } from "./learnt.ts";
import { startEmbedding, toPoint } from "./points.ts";
import { CLOSE_CALL, weigh } from "./weigh.ts";

export interface Classifier {
  where: string;
  labels: LabelSet;
  embedder: EmbeddingModelChoice | undefined;
  model: ModelChoice | undefined;
  /** Whether checked answers become examples. */
  learns: boolean;
}

export interface Call {
  text: string;
  ctx: Context<unknown> | undefined;
  setting: Setting | undefined;
  /** Whether a person can be asked when the model gives no label. */
  mayAsk?: boolean;
  signal?: AbortSignal | undefined;
}

export type Answer = Candidate & { usage: ModelUsage; choice?: Choice | undefined };

export function checkText(where: string, text: unknown): string {
  if (typeof text === "string" && text.trim() !== "") return text;
  throw invalid(`${where}: "text" must be a string with some text in it, but it is ${show(text)}.`);
}

/** One for the examples, and one for the model. */
export function versionsOf({ labels, embedder, model }: Classifier): string[] {
  const own = [METHOD, labels.id, embedderVersion(embedder)];
  return [fingerprint(own), ...(model ? [fingerprint([own, modelVersion(model, undefined)])] : [])];
}

const embedderVersion = (choice: Classifier["embedder"]) => toEmbedder(choice).version() ?? String(choice);

/** Runs `work` as a record if there is a run. */
function recorded<T>(name: string, { labels }: Classifier, { ctx, text }: Call, work: (key: string) => Promise<T>) {
  return ctx ? ctx.record(name, ({ key }) => work(key), { input: { text, labels: labels.id } }) : work("");
}

/** Gives nothing if there are no examples, and a model to answer instead. */
export function byExamples(classifier: Classifier, call: Call): Promise<Answer | undefined> {
  const { labels, model, learns } = classifier;
  const { text, setting } = call;
  return recorded("classify", classifier, call, async (key) => {
    const hasChecked = learns && setting && (await readChecked(setting.store, setting.place)).length > 0;
    if (model && labels.examples.length === 0 && !hasChecked) return undefined;
    const embedding = startEmbedding(classifier.embedder, { ...call, key });
    const fit = await fitOf(classifier, embedding);
    const all = hasChecked ? await withChecked(fit, labels, embedding, setting) : fit.examples;
    const point = toPoint(text, (await embedding.vectorsOf([text]))[0] as Float32Array);

    const same = all.filter(({ plain, kind }) => kind !== "name" && plain === point.plain);
    const examples = setting?.isTrial ? all.filter((example) => !same.includes(example)) : all;
    const isKnown = same.length > 0 && !setting?.isTrial;
    const checked =
      isKnown && same.findLast(({ kind, user }) => kind === "checked" && (user ?? setting?.user) === setting?.user);
    const base = { stage: 0, isKnown, usage: embedding.usage };
    if (checked)
      return { ...base, answer: checked.label, confidence: 1, doubts: [], likeliest: [checked.label], isChecked: true };

    const { likeliest, confidence, nearest } = weigh(point, examples, fit.scale);
    const [first, second] = likeliest as [string, string?];
    const doubt = isKnown ? undefined : whyUnfamiliar(point, nearest, await normsWith(fit, all));
    const closeCall =
      confidence < CLOSE_CALL ? `It could be ${quote(first)} or ${second ? quote(second) : "another"}.` : undefined;
    const answer = { ...base, answer: first, likeliest, closeCall, confidence: doubt ? confidence / 10 : confidence };
    // Where the examples say little, the model chooses from every label.
    const isOpen = doubt !== undefined || labels.examples.length === 0;
    const offered = isOpen ? [...new Set([...likeliest, ...labels.descriptions.keys()])] : likeliest;
    const choice = model && (isOpen || closeCall) ? toChoice(offered, point, examples, setting?.user) : undefined;
    return { ...answer, doubts: doubt ? [doubt] : [], choice };
  });
}

/** Gives nothing if the examples settle the text, or the model has proved worse than they are. */
export async function byModel(
  classifier: Classifier,
  call: Call,
  earlier: Answer | undefined,
): Promise<Answer | undefined> {
  const { where, labels, model } = classifier;
  if (!model || (earlier && !earlier.choice)) return undefined;
  const caller = { ...call, model };
  const hasExamples = labels.examples.length > 0;
  const { lead, usage } = await recorded("compare", classifier, call, async (key) => {
    const reviews = await duelInReviews(classifier, call.setting);
    if (!hasExamples) return { lead: leadOf(reviews), usage: {} };
    const fit = await fitOf(classifier, startEmbedding(classifier.embedder, { ...call, key }));
    const { wins, losses, usage } = await tryModel(where, fit, labels, caller);
    return { lead: leadOf({ wins: wins + reviews.wins, losses: losses + reviews.losses }), usage };
  });
  if (earlier && lead <= -CLEAR_LEAD) return undefined;

  const choice = earlier?.choice ?? { labels: [...labels.descriptions.keys()], examples: [] };
  const result = await askModel(where, call.text, labels, choice, caller).catch((error) => {
    if (isInvalidOutput(error) && (earlier || call.mayAsk))
      return { output: undefined, confidence: 0, usage: error.usage };
    throw error;
  });
  const answer: Json | undefined = result.output;
  // Two that agree are surer than either.
  const sureness = result.confidence ?? earlier?.confidence;
  const confidence = earlier && sureness !== undefined ? (sureness + Number(answer === earlier.answer)) / 2 : sureness;
  const unfamiliar = hasExamples ? (earlier?.doubts ?? []) : [];
  return {
    ...{ stage: 1, answer, isKnown: earlier?.isKnown ?? false },
    confidence: unfamiliar.length > 0 ? earlier?.confidence : confidence,
    doubts: answer === undefined ? ["The model gave no usable answer."] : unfamiliar,
    likeliest: earlier && [...new Set([result.output ?? [], earlier.likeliest ?? []].flat())],
    isAdvice: hasExamples && lead < CLEAR_LEAD,
    usage: addUsage(usage, result.usage),
  };
}

async function duelInReviews(classifier: Classifier, setting: Setting | undefined): Promise<Duel> {
  const score = { wins: 0, losses: 0 };
  const versions = versionsOf(classifier);
  for (const { value } of setting ? await readChecked(setting.store, setting.place) : []) {
    const [own, model] = versions.map((version) => value.trials.find((trial) => trial.version === version));
    if (!own || !model || own.answer === model.answer) continue;
    if (model.answer === idsOf(value).output) score.wins++;
    if (own.answer === idsOf(value).output) score.losses++;
  }
  return score;
}
