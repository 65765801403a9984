import { checkModelOptions, type ModelOptions } from "./options.ts";
import { type Target, toTarget } from "./providers/target.ts";
import type { Model, ModelReply, ModelRequest } from "./types.ts";

/** A model that `model` or `fallback` made: it always answers in full. */
export type ServedModel = ((request: ModelRequest) => Promise<ModelReply>) & { readonly id: string };

/** A model behind an OpenAI-compatible API: `model("openai/gpt-4o")` or `model({ baseUrl, name })`. */
export function model(name: string, options?: ModelOptions): ServedModel;
export function model(options: ModelOptions & { baseUrl: string; name: string }): ServedModel;
export function model(first: string | ModelOptions, second?: ModelOptions): ServedModel {
  const [spec, options] = typeof first === "string" ? [first, second ?? {}] : [undefined, { ...first, ...second }];
  checkModelOptions(options);
  return connect(toTarget(spec, options), options);
}

function connect(target: Target, options: ModelOptions): ServedModel {
  const refused = new Set<string>();
  const call = async (request: ModelRequest) => {
    // The openai package is slow to import, so it waits for the first call.
    const { complete } = await import("./complete.ts");
    return complete({ target, options, refused }, request);
  };
  return Object.assign(call, { id: `${target.provider}/${target.name}` });
}

/** A model given by name is made once, so that what its server has refused is remembered from call to call. */
const named = new Map<string, ServedModel>();
const MAX_NAMED = 1000;

export function toModel(given: Model | string): Model {
  if (typeof given === "function") return given;
  if (typeof given !== "string") {
    throw new TypeError('A model must be a function, or a name such as "openai/gpt-4o". Pass options through model().');
  }
  const target = toTarget(given, {});
  const key = JSON.stringify(target);
  const made = named.get(key) ?? connect(target, {});
  if (named.size >= MAX_NAMED) named.clear();
  named.set(key, made);
  return made;
}
