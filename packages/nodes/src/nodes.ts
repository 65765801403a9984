// `generate` as a node: the prompt comes from the state, and the output goes into it.

import { checkOptions } from "@loopwright/base";
import type { Awaitable, Context, Deps, Frozen, Into, Node, Update } from "@loopwright/engine";
import type { Evidence } from "./answer.ts";
import type { Chunk } from "./chunk/split.ts";
import { type AnySchema, type Contract, contractOf } from "./contract.ts";
import type { Prompt } from "./messages.ts";
import {
  CALL_OPTIONS,
  type CallOptions,
  checkCall,
  checkChunk,
  checkSource,
  checkVotes,
  EVIDENCE_OPTIONS,
} from "./options.ts";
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

/** A node that asks a model for a value that fits `schema`, and heals its replies as `generate` does. */
export function structured<S, T, D = Deps>(
  options: { schema: AnySchema<T> } & NodeOptions<NoInfer<S>, NoInfer<T>, NoInfer<D>> &
    EvidenceOptions<NoInfer<S>, NoInfer<D>>,
): Node<S, D> {
  const where = "structured()";
  checkOptions(where, options, [...CALL_OPTIONS, ...EVIDENCE_OPTIONS, "schema", "into"]);
  checkCall(where, options);
  const contract = contractOf(options.schema, where);
  // What is not a function of the state is checked now, before any run.
  const { source, chunk, examples, votes } = options;
  if (source !== undefined && typeof source !== "function") checkSource(where, source, contract);
  if (typeof chunk !== "function") checkChunk(where, chunk, source !== undefined, contract);
  if (examples !== undefined && typeof examples !== "function") toExampleSet(where, examples, contract);
  if (typeof votes !== "function") checkVotes(where, votes);
  return modelNode(where, options, contract);
}

/** A node that asks a model for text. */
export function text<S, D = Deps>(options: NodeOptions<NoInfer<S>, string, NoInfer<D>>): Node<S, D> {
  const where = "text()";
  checkOptions(where, options, [...CALL_OPTIONS, "into"]);
  checkCall(where, options);
  return modelNode(where, options, undefined);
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
  const { prompt, system, source, chunk, examples, votes, check, into, model, maxAttempts, settings } = options;
  checkInto(where, into);
  return async (state, ctx) => {
    const given = {
      model,
      maxAttempts,
      settings,
      contract,
      prompt: typeof prompt === "function" ? await prompt(state, ctx) : prompt,
      system: typeof system === "function" ? await system(state, ctx) : system,
      source: typeof source === "function" ? await source(state, ctx) : source,
      chunk: typeof chunk === "function" ? await chunk(state, ctx) : chunk,
      examples: typeof examples === "function" ? await examples(state, ctx) : examples,
      votes: typeof votes === "function" ? await votes(state, ctx) : votes,
      check: check && ((output: T) => check(output, state, ctx)),
    };
    // A source that turns out to be missing must not switch grounding off.
    if (source !== undefined) checkSource(where, given.source, contract);
    const { output, spans, rejected, unsure } = await request(where, given, ctx);
    if (typeof into !== "function") return { [into]: output } as Update<S>;
    return (draft: S) => into(draft, output, { spans, rejected, unsure });
  };
}
