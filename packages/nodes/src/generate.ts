// `generate`: one checked answer from a model, inside a workflow or outside.

import { checkRules, is } from "@loopwright/base";
import { type Awaitable, type Context, currentContext } from "@loopwright/engine";
import type { Generated } from "./answer.ts";
import type { Chunk } from "./chunk/split.ts";
import { type AnySchema, contractOf } from "./contract.ts";
import type { Prompt } from "./messages.ts";
import { CALL_RULES, type CallOptions, EVIDENCE_RULES } from "./options.ts";
import type { Example } from "./prompt/examples.ts";
import { request } from "./request.ts";
import type { SourceOption } from "./source/document.ts";
import type { Complaint } from "./task.ts";

export interface GenerateOptions<T> extends CallOptions {
  /** Without one, the output is the reply's text. */
  schema?: AnySchema<T> | undefined;
  prompt: Prompt;
  system?: string | undefined;
  /** The text, or the `file(…)`, that the output's values must come from. It is sent after the prompt. */
  source?: SourceOption | undefined;
  /** Reads the source in pieces of this size. Without it, only a source that is too long for the model is cut. */
  chunk?: Chunk | undefined;
  /** Any number of them. Those nearest to this input are sent. */
  examples?: readonly Example[] | undefined;
  /** How many times to ask, in different ways. Each field is then taken by majority. The default is 1. */
  votes?: number | undefined;
  /** Your own test of an output that fits the schema. The model is shown the complaint and tries again. */
  check?: ((output: NoInfer<T>) => Awaitable<Complaint>) | undefined;
  signal?: AbortSignal | undefined;
  /** The context that the calls belong to. Inside a node, the default is that node's. */
  ctx?: Context<unknown> | undefined;
}

/**
 * Asks a model for a value that fits `schema`, and shows it its mistakes until it gives one.
 *
 * @example
 * ```ts
 * import { generate } from "loopwright/nodes";
 * import { z } from "zod";
 *
 * const { output } = await generate({ schema: z.object({ port: z.string() }), prompt: "Name a port in Brittany." });
 * ```
 */
export function generate<T>(options: GenerateOptions<T> & { schema: AnySchema<T> }): Promise<Generated<T>>;
export function generate(options: GenerateOptions<string>): Promise<Generated<string>>;
export async function generate<T>(options: GenerateOptions<T>): Promise<Generated<T>> {
  const where = "generate()";
  checkRules(where, options, {
    ...CALL_RULES,
    ...EVIDENCE_RULES,
    schema: is.anything,
    signal: is.signal,
    ctx: is.object,
  });
  const { schema, check, ctx = currentContext() } = options;
  const contract = schema === undefined ? undefined : contractOf(schema, where);
  return request(where, { ...options, contract, check }, ctx);
}
