import { type Awaitable, type Context, checkOptions } from "loopwright";
import { type AnySchema, contractOf } from "./contract.ts";
import type { Complaint, Generated } from "./heal.ts";
import { CALL_OPTIONS, type CallOptions, checkCall, type Prompt, request } from "./request.ts";

export interface GenerateOptions<T> extends CallOptions {
  /** Without one, the output is the reply's text. */
  schema?: AnySchema<T> | undefined;
  prompt: Prompt;
  system?: string | undefined;
  /** Your own test of an output that fits the schema. The model is shown the complaint and tries again. */
  check?: ((output: NoInfer<T>) => Awaitable<Complaint>) | undefined;
  signal?: AbortSignal | undefined;
  /** A node's context: makes the calls part of its run. */
  ctx?: Context<unknown> | undefined;
}

/** Asks a model for a value that fits `schema`, and shows it its mistakes until it gives one. */
export function generate<T>(options: GenerateOptions<T> & { schema: AnySchema<T> }): Promise<Generated<T>>;
export function generate(options: GenerateOptions<string>): Promise<Generated<string>>;
export async function generate<T>(options: GenerateOptions<T>): Promise<Generated<T>> {
  const where = "generate()";
  checkOptions(where, options, [...CALL_OPTIONS, "schema", "signal", "ctx"]);
  checkCall(where, options);
  const { schema, system, check, ctx } = options;
  const contract = schema === undefined ? undefined : contractOf(schema, where);
  return request(where, { ...options, contract, system, check }, ctx);
}
