// `classify` and `classifier`: sort a text into one of some labels, from examples.
import { checkRules, invalid, is, required, rule } from "@loopwright/base";
import {
  type Awaitable,
  addUsage,
  type Context,
  currentContext,
  type Deps,
  type Frozen,
  type Into,
  type Node,
} from "@loopwright/engine";
import type { EmbeddingModelChoice, ModelChoice, ModelUsage } from "@loopwright/models";
import type { Doubt } from "../answer.ts";
import { checkInto } from "../nodes.ts";
import { EVIDENCE_RULES } from "../options.ts";
import type { AnswerAgain } from "../review/open.ts";
import { checkReview, REVIEW, reviewed, standingAnswer } from "../review/review.ts";
import { settingOf } from "../review/setting.ts";
import type { Review } from "../review/types.ts";
import { type Answer, byExamples, byModel, type Call, type Classifier, checkText, versionsOf } from "./answers.ts";
import { fitOf } from "./fit.ts";
import { type LabelledText, type Labels, oneOf, toLabelSet } from "./labels.ts";
import { startEmbedding } from "./points.ts";

interface SharedOptions<L extends string> {
  labels: Labels<L>;
  /** Texts with their right labels. Ten for each label is a good start. */
  examples?: readonly LabelledText[] | undefined;
  /** The default is that of `embed`. */
  embeddingModel?: EmbeddingModelChoice | undefined;
  /** It is asked about what the examples do not settle. With none, no chat model is called. */
  model?: ModelChoice | undefined;
}

export interface ClassifyOptions<L extends string> extends SharedOptions<L> {
  text: string;
  signal?: AbortSignal | undefined;
  /** The context that the calls belong to. Inside a node, the default is that node's. */
  ctx?: Context<unknown> | undefined;
}

export interface Classified<L extends string> {
  output: L;
  /** From 0 to 1. It ranks answers, and is no probability. Undefined for a person's answer, or a model's that gives no sign. */
  confidence: number | undefined;
  /** Up to five labels, best first. */
  likeliest: L[];
  doubts: Doubt[];
  usage: ModelUsage;
}

const RULES = {
  labels: required(is.anything),
  examples: EVIDENCE_RULES.examples,
  embeddingModel: is.anything,
  model: is.anything,
};

/**
 * Gives a text the label of the examples that it is most like.
 *
 * @example
 * ```ts
 * import { classify } from "loopwright/nodes";
 *
 * const { output, confidence } = await classify({
 *   labels: ["billing", "delivery"],
 *   examples: [
 *     { input: "I was charged twice.", output: "billing" },
 *     { input: "My parcel has not come.", output: "delivery" },
 *   ],
 *   text: "Where is my order?",
 * });
 * ```
 */
export async function classify<const L extends string>(options: ClassifyOptions<L>): Promise<Classified<L>> {
  const where = "classify()";
  checkRules(where, options, { ...RULES, text: is.anything, signal: is.signal, ctx: is.object });
  const { embeddingModel: embedder, model, signal, ctx = currentContext() } = options;
  const classifier = {
    where,
    labels: toLabelSet(where, options.labels, options.examples),
    embedder,
    model,
    learns: false,
  };
  return unreviewed(classifier, { text: checkText(where, options.text), ctx, signal, setting: ctx && settingOf(ctx) });
}

async function unreviewed<L extends string>(classifier: Classifier, call: Call): Promise<Classified<L>> {
  const first = await byExamples(classifier, call);
  const answers = [first ?? [], (await byModel(classifier, call, first)) ?? []].flat();
  return resultOf(standingAnswer(answers, false), answers);
}

function resultOf<L extends string>(standing: Answer, answers: readonly Answer[]): Classified<L> {
  const { answer, confidence, likeliest = [answer], doubts, closeCall } = standing;
  return {
    output: answer as L,
    confidence,
    likeliest: likeliest.slice(0, 5) as L[],
    doubts: [doubts, closeCall ?? []].flat().map((reason) => ({ path: [], reason })),
    usage: answers.reduce<ModelUsage>((sum, { usage }) => addUsage(sum, usage), {}),
  };
}

interface NodeOptions<L extends string, Arguments extends unknown[]> extends SharedOptions<L> {
  text: (...given: Arguments) => Awaitable<string>;
  /** Which answers go to a person. With none, no answer does. */
  review?: Review | undefined;
}

type Recipe<S, L extends string> = (draft: S, output: L, details: Omit<Classified<L>, "output" | "usage">) => void;

/**
 * `classify` as a node. Under `review: { accuracy }` it asks a person where it is unsure, and learns from the reply.
 *
 * @example
 * ```ts
 * import { workflow } from "loopwright";
 * import { classifier } from "loopwright/nodes";
 * import { z } from "zod";
 *
 * const Team = z.enum(["billing", "delivery"]);
 *
 * export default workflow({
 *   name: "tickets",
 *   state: z.object({ message: z.string(), team: Team.optional() }),
 *   start: "sort",
 *   nodes: { sort: classifier({ labels: Team, text: (s) => s.message, review: { accuracy: 0.95 }, into: "team" }) },
 *   edges: { sort: "end" },
 * });
 * ```
 */
export function classifier<S, const L extends string, D = Deps>(
  options: NodeOptions<L, [state: Frozen<NoInfer<S>>, ctx: Context<NoInfer<D>>]> & {
    into: Extract<Into<NoInfer<S>, NoInfer<L>>, PropertyKey> | Recipe<NoInfer<S>, NoInfer<L>>;
  },
): Node<S, D>;
/** With no `into`, it is the `run` of an `each`, and its output is the item's result. */
export function classifier<Item, S, const L extends string, D = Deps>(
  options: NodeOptions<L, [item: Item, state: Frozen<S>, ctx: Context<D>]> & { into?: undefined },
): (item: Item, state: Frozen<S>, ctx: Context<D>) => Promise<L>;
export function classifier(options: NodeOptions<string, never> & { into?: unknown }): unknown {
  const where = "classifier()";
  const text = required(rule("a function of the state, such as (s) => s.message", is.function.test));
  checkRules(where, options, { ...RULES, text, review: REVIEW, into: is.anything });
  const { embeddingModel: embedder, model, review, into } = options;
  checkReview(where, review);
  if (into !== undefined) checkInto(where, into);
  const labels = toLabelSet(where, options.labels, options.examples);
  const own: Classifier = { where, labels, embedder, model, learns: typeof review === "object" };
  const contract = oneOf([...labels.descriptions.keys()]);

  async function setupOf(call: Pick<Call, "ctx"> & { key?: string }) {
    const hasEvidence = own.learns && labels.examples.length > 0;
    const fit = hasEvidence ? await fitOf(own, startEmbedding(embedder, call)) : undefined;
    return { versions: versionsOf(own), examples: fit?.id, exampleChecks: fit?.checks };
  }

  async function withReview(review: Review, call: Call, state: unknown, ctx: Context<unknown>) {
    const answerers = [byExamples, ...(model ? [byModel] : [])].map(
      (answerer) => (inner: Context<unknown>, earlier?: Answer) =>
        answerer(own, { ...call, ctx: inner, mayAsk: true }, earlier),
    );
    const setup = (key: string) => setupOf({ ctx, key });
    const { candidate, checked } = await reviewed({ review, text: call.text, state, contract, answerers, setup }, ctx);
    const result = resultOf(candidate, []);
    if (checked)
      return {
        ...result,
        output: checked.output as string,
        doubts: [],
        confidence: checked.isCorrection ? undefined : result.confidence,
      };
    if (candidate.answer === undefined) throw invalid(`${where}: the model gave none of the labels.`);
    return result;
  }

  async function node(...given: unknown[]): Promise<unknown> {
    const isItem = given.length > 2;
    if (!isItem) checkInto(where, into);
    else if (typeof into === "function") throw invalid(`${where} takes no "into" as the "run" of an each().`);
    const ctx = given.at(-1) as Context<unknown>;
    const text = checkText(where, await (options.text as (...given: unknown[]) => unknown)(...given));
    const call = { text, ctx, setting: settingOf(ctx) };
    const answering = review ? withReview(review, call, isItem ? undefined : given[0], ctx) : unreviewed(own, call);
    const { output, usage: _, ...details } = await answering;
    if (typeof into === "function") return (draft: unknown) => void into(draft, output, details);
    return typeof into === "string" ? { [into]: output } : output;
  }

  const answerAgain: AnswerAgain = async (text, setting) => {
    const candidate = await byExamples(own, { text, setting, ctx: undefined });
    const { versions, examples } = await setupOf({ ctx: undefined });
    return (
      candidate && {
        candidate,
        setup: { versions, examples, accuracy: typeof review === "object" ? review.accuracy : undefined },
      }
    );
  };
  return Object.assign(node, { options, contract, answerAgain });
}
