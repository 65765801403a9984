// `generate` as a node: the prompt comes from the state, and the output goes into it.

import { checkRules, checkValue, is, type Rule, required } from "@loopwright/base";
import type { Awaitable, Context, Deps, Frozen, Into, Node, Update } from "@loopwright/engine";
import type { Evidence } from "./answer.ts";
import type { Chunk } from "./chunk/split.ts";
import { type AnySchema, type Contract, contractOf } from "./contract.ts";
import type { Prompt } from "./messages.ts";
import { CALL_RULES, type CallOptions, checkChunk, checkSource, EVIDENCE_RULES } from "./options.ts";
import { type Example, toExampleSet } from "./prompt/examples.ts";
import { request } from "./request.ts";
import type { Complaint } from "./task.ts";

export type FromState<Value, S, D> = Value | ((state: Frozen<S>, ctx: Context<D>) => Awaitable<Value>);

interface NodeOptions<S, T, D> extends CallOptions {
  prompt: FromState<Prompt, S, D>;
  system?: FromState<string | undefined, S, D>;
  /** Your own test of the output. The model is shown the complaint and tries again. */
  check?: ((output: T, state: Frozen<S>, ctx: Context<D>) => Awaitable<Complaint>) | undefined;
  /** A key of the state, or a recipe that puts the output where it belongs. */
  into: Extract<Into<S, T>, PropertyKey> | ((draft: S, output: T, evidence: Evidence) => void);
}

/** As in `generate`. */
interface EvidenceOptions<S, D> {
  source?: FromState<string, S, D> | undefined;
  chunk?: FromState<Chunk | undefined, S, D>;
  examples?: FromState<readonly Example[] | undefined, S, D>;
  votes?: FromState<number | undefined, S, D>;
}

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
 *   state: z.object({ review: z.string(), stars: z.int().optional() }),
 *   start: "ask",
 *   nodes: { ask: structured({ schema: z.int(), prompt: (s) => `From 1 to 5: ${s.review}`, into: "stars" }) },
 *   edges: { ask: "end" },
 * });
 * ```
 */
export function structured<S, T, D = Deps>(
  options: { schema: AnySchema<T> } & NodeOptions<NoInfer<S>, NoInfer<T>, NoInfer<D>> &
    EvidenceOptions<NoInfer<S>, NoInfer<D>>,
): Node<S, D> {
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
 *   state: z.object({ topic: z.string(), draft: z.string().optional() }),
 *   start: "ask",
 *   nodes: { ask: text({ prompt: (s) => `Write a paragraph on ${s.topic}`, into: "draft" }) },
 *   edges: { ask: "end" },
 * });
 * ```
 */
export function text<S, D = Deps>(options: NodeOptions<NoInfer<S>, string, NoInfer<D>>): Node<S, D> {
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
  });
}

export function checkInto(where: string, into: unknown): void {
  if (typeof into !== "string" && typeof into !== "function") {
    throw new TypeError(`${where} needs "into": a key of the state, or (draft, output) => { … }.`);
  }
}

function modelNode<S, T, D>(
  where: string,
  options: NodeOptions<S, T, D> & EvidenceOptions<S, D>,
  contract: Contract<T> | undefined,
): Node<S, D> {
  const { check, into } = options;
  checkInto(where, into);
  return async (state, ctx) => {
    const given: Record<string, unknown> = { ...options };
    for (const [key, rule] of Object.entries(FROM_STATE)) {
      const option = given[key];
      if (typeof option !== "function") continue;
      given[key] = await option(state, ctx);
      // A source that turns out to be missing must not switch grounding off.
      checkValue(where, key, given[key], key === "source" ? required(rule) : rule);
    }
    const checkOutput = check && ((output: T) => check(output, state, ctx));
    const { output, spans, rejected, unsure } = await request(where, { ...given, contract, check: checkOutput }, ctx);
    if (typeof into !== "function") return { [into]: output } as Update<S>;
    return (draft: S) => into(draft, output, { spans, rejected, unsure });
  };
}
