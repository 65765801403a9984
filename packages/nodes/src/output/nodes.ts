// `generate` as a node: the prompt comes from the state, and the output goes into it.
import {
  type Awaitable,
  type Context,
  checkOptions,
  type Deps,
  type Frozen,
  type Into,
  type Node,
  type Update,
} from "loopwright";
import { type AnySchema, type Contract, contractOf } from "./contract.ts";
import type { Complaint } from "./heal.ts";
import { CALL_OPTIONS, type CallOptions, checkCall, type Prompt, request } from "./request.ts";

export type FromState<Value, S, D> = Value | ((state: Frozen<S>, ctx: Context<D>) => Awaitable<Value>);

interface NodeOptions<S, T, D> extends CallOptions {
  prompt: FromState<Prompt, S, D>;
  system?: FromState<string | undefined, S, D>;
  /** Your own test of the output. The model is shown the complaint and tries again. */
  check?: ((output: T, state: Frozen<S>, ctx: Context<D>) => Awaitable<Complaint>) | undefined;
  /** A key of the state, or a recipe that puts the output where it belongs. */
  into: Into<S, T>;
}

/** A node that asks a model for a value that fits `schema`, and heals its replies as `generate` does. */
export function structured<S, T, D = Deps>(
  options: { schema: AnySchema<T> } & NodeOptions<NoInfer<S>, NoInfer<T>, NoInfer<D>>,
): Node<S, D> {
  const where = "structured()";
  checkOptions(where, options, [...CALL_OPTIONS, "schema", "into"]);
  checkCall(where, options);
  return modelNode(where, options, contractOf(options.schema, where));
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
  options: NodeOptions<S, T, D>,
  contract: Contract<T> | undefined,
): Node<S, D> {
  const { prompt, system, check, into, model, maxAttempts, settings } = options;
  checkInto(where, into);
  return async (state, ctx) => {
    const asked = {
      model,
      maxAttempts,
      settings,
      contract,
      prompt: typeof prompt === "function" ? await prompt(state, ctx) : prompt,
      system: typeof system === "function" ? await system(state, ctx) : system,
      check: check && ((output: T) => check(output, state, ctx)),
    };
    const { output } = await request(where, asked, ctx);
    return typeof into === "function" ? (draft: S) => into(draft, output) : ({ [into]: output } as Update<S>);
  };
}
