// `generate` as a node: the prompt comes from the state, and the output goes into it.

import { checkRules, checkValue, invalid, is, type Rule, required } from "@loopwright/base";
import type { Awaitable, Context, Deps, Frozen, Into, Node } from "@loopwright/engine";
import type { Evidence } from "./answer.ts";
import type { Chunk } from "./chunk/split.ts";
import { type AnySchema, type Contract, contractOf } from "./contract.ts";
import type { Prompt } from "./messages.ts";
import { CALL_RULES, type CallOptions, checkChunk, checkSource, EVIDENCE_RULES } from "./options.ts";
import { type Example, toExampleSet } from "./prompt/examples.ts";
import { request } from "./request.ts";
import { askWithReview, TEXT } from "./review/model-answers.ts";
import { checkReview, REVIEW } from "./review/review.ts";
import type { Review } from "./review/types.ts";
import type { SourceOption } from "./source/document.ts";
import type { Complaint } from "./task.ts";

export type FromState<Value, S, D> = Value | ((state: Frozen<S>, ctx: Context<D>) => Awaitable<Value>);

/** The arguments of a node, and those of the `run` of an `each`. An option that is a function gets the same ones. */
type NodeArguments<S, D> = [state: Frozen<S>, ctx: Context<D>];
type ItemArguments<Item, S, D> = [item: Item, state: Frozen<S>, ctx: Context<D>];
type From<Value, Arguments extends unknown[]> = Value | ((...given: Arguments) => Awaitable<Value>);

interface PromptOptions<T, Arguments extends unknown[]> extends CallOptions {
  prompt: From<Prompt, Arguments>;
  system?: From<string | undefined, Arguments>;
  /** Your own test of the output. The model is shown the complaint and tries again. */
  check?: ((output: T, ...given: Arguments) => Awaitable<Complaint>) | undefined;
  /** Which answers go to a person. With none, no answer does. */
  review?: Review | undefined;
}

/** As in `generate`. */
interface EvidenceOptions<Arguments extends unknown[]> {
  source?: From<SourceOption, Arguments> | undefined;
  chunk?: From<Chunk | undefined, Arguments>;
  examples?: From<readonly Example[] | undefined, Arguments>;
  votes?: From<number | undefined, Arguments>;
}

interface NodeOptions<S, T, D> extends PromptOptions<T, NodeArguments<S, D>> {
  /** A key of the state, or a recipe that puts the output where it belongs. */
  into: Extract<Into<S, T>, PropertyKey> | ((draft: S, output: T, evidence: Evidence) => void);
}

type ItemOptions<T, Arguments extends unknown[]> = PromptOptions<T, Arguments> & { into?: undefined };

type AnyOptions = PromptOptions<never, never> & EvidenceOptions<never> & { into?: unknown };

/**
 * A node that asks a model for a value that fits `schema`, and heals its replies as `generate` does.
 *
 * @example
 * ```ts
 * import { workflow } from "loopwright";
 * import { structured } from "loopwright/nodes";
 * import { z } from "zod";
 *
 * export default workflow({
 *   name: "demo",
 *   state: z.object({ review: z.string(), stars: z.int().optional() }),
 *   start: "ask",
 *   nodes: { ask: structured({ schema: z.int(), prompt: (s) => `From 1 to 5: ${s.review}`, into: "stars" }) },
 *   edges: { ask: "end" },
 * });
 * ```
 */
export function structured<S, T, D = Deps>(
  options: { schema: AnySchema<T> } & NodeOptions<NoInfer<S>, NoInfer<T>, NoInfer<D>> &
    EvidenceOptions<NodeArguments<NoInfer<S>, NoInfer<D>>>,
): Node<S, D>;
/** With no `into`, it is the `run` of an `each`, and its output is the item's result. */
export function structured<Item, S, T, D = Deps>(
  options: { schema: AnySchema<T> } & ItemOptions<NoInfer<T>, ItemArguments<Item, NoInfer<S>, NoInfer<D>>> &
    EvidenceOptions<ItemArguments<Item, NoInfer<S>, NoInfer<D>>>,
): (...given: ItemArguments<Item, S, D>) => Promise<T>;
export function structured(options: AnyOptions & { schema: AnySchema }): unknown {
  const where = "structured()";
  checkNodeOptions(where, options, { ...CALL_RULES, ...EVIDENCE_RULES, schema: is.anything });
  const contract = contractOf(options.schema, where);
  // What is not a function of the state is checked now, before any run.
  const { source, chunk, examples } = options;
  if (typeof source === "string") checkSource(where, source, contract);
  if (typeof chunk === "object") checkChunk(where, chunk, source !== undefined, contract);
  if (typeof examples === "object") toExampleSet(where, examples, contract);
  return modelNode(where, options, contract);
}

/**
 * A node that asks a model for text.
 *
 * @example
 * ```ts
 * import { workflow } from "loopwright";
 * import { text } from "loopwright/nodes";
 * import { z } from "zod";
 *
 * export default workflow({
 *   name: "demo",
 *   state: z.object({ topic: z.string(), draft: z.string().optional() }),
 *   start: "ask",
 *   nodes: { ask: text({ prompt: (s) => `Write a paragraph on ${s.topic}`, into: "draft" }) },
 *   edges: { ask: "end" },
 * });
 * ```
 */
export function text<S, D = Deps>(options: NodeOptions<NoInfer<S>, string, NoInfer<D>>): Node<S, D>;
/** With no `into`, it is the `run` of an `each`, and its output is the item's result. */
export function text<Item, S, D = Deps>(
  options: ItemOptions<string, ItemArguments<Item, NoInfer<S>, NoInfer<D>>>,
): (...given: ItemArguments<Item, S, D>) => Promise<string>;
export function text(options: AnyOptions): unknown {
  checkNodeOptions("text()", options, CALL_RULES);
  return modelNode("text()", options, undefined);
}

/** The options that may be functions of the state. */
const FROM_STATE = { prompt: CALL_RULES.prompt, system: CALL_RULES.system, ...EVIDENCE_RULES };

function checkNodeOptions(where: string, options: object, rules: Record<string, Rule>): void {
  const later = Object.entries(options ?? {}).filter(
    ([key, value]) => key in FROM_STATE && key in rules && typeof value === "function",
  );
  checkRules(where, options, {
    ...rules,
    ...Object.fromEntries(later.map(([key]) => [key, is.function])),
    into: is.anything,
    review: REVIEW,
  });
  checkReview(where, (options as AnyOptions).review);
}

export function checkInto(where: string, into: unknown): void {
  if (typeof into !== "string" && typeof into !== "function") {
    throw new TypeError(`${where} needs "into": a key of the state, or (draft, output) => { … }.`);
  }
}

function modelNode(where: string, options: AnyOptions, contract: Contract | undefined) {
  const { into } = options;
  const check = options.check as ((...given: unknown[]) => Awaitable<Complaint>) | undefined;
  if (into !== undefined) checkInto(where, into);

  async function node(...given: unknown[]): Promise<unknown> {
    const isItem = given.length > 2;
    if (!isItem) checkInto(where, into);
    else if (typeof into === "function") throw invalid(`${where} takes no "into" as the "run" of an each().`);
    const values: Record<string, unknown> = { ...options };
    for (const [key, rule] of Object.entries(FROM_STATE)) {
      const option = values[key];
      if (typeof option !== "function") continue;
      values[key] = await option(...given);
      // A source that turns out to be missing must not switch grounding off.
      checkValue(where, key, values[key], key === "source" ? required(rule) : rule);
    }
    const key = typeof into === "string" ? into : undefined;
    const call = { ...values, contract, check: check && ((output: unknown) => check(output, ...given)), into: key };
    const ctx = given.at(-1) as Context<unknown>;
    const answering = options.review
      ? askWithReview(where, call, { options, review: options.review, state: isItem ? undefined : given[0] }, ctx)
      : request(where, call, ctx);
    const { output, attempts: _, usage: __, ...evidence } = await answering;
    if (typeof into === "function") return (draft: unknown) => into(draft, output, evidence);
    return key === undefined ? output : { [key]: output };
  }
  // A batch reads the options to notice that a prompt has changed, and `learn` checks its cases against the contract.
  return Object.assign(node, { options, contract: contract ?? TEXT });
}
