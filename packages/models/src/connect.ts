// Makes a model from a name, a URL or an AI SDK model.
import { redact } from "@loopwright/base";
import { type AiSdkModel, describeAiSdkModel, isAiSdkModel } from "./ai-sdk/model.ts";
import { type ModelDescription, withInfo } from "./info.ts";
import { sharedLimiter } from "./limiter.ts";
import { describeLocalModel, isLocalName } from "./local/model.ts";
import { AI_SDK_OPTIONS, checkModelOptions, LOCAL_OPTIONS, type ModelOptions } from "./options.ts";
import { findPricing, listedContextTokens } from "./prices.ts";
import { toTarget } from "./providers/target.ts";
import { type ChatSender, send } from "./send.ts";
import type { Model, ModelChoice, ModelReply, ModelRequest } from "./types.ts";

/** A model that `model` or `fallback` made. It always gives a whole reply, never bare text. */
export type ServedModel = ((request: ModelRequest) => Promise<ModelReply>) & { readonly id: string };

export function makeModel(first: string | AiSdkModel | ModelOptions, second: ModelOptions = {}): ServedModel {
  if (isAiSdkModel(first)) {
    checkModelOptions("model() of an AI SDK model", second, AI_SDK_OPTIONS);
    return connect(describeAiSdkModel(first, second), second);
  }
  if (typeof first === "string" && isLocalName(first)) {
    checkModelOptions("model() of a local model", second, LOCAL_OPTIONS);
    return connect(describeLocalModel(first, second), second);
  }
  const [spec, options] = typeof first === "string" ? [first, second] : [undefined, { ...first, ...second }];
  checkModelOptions("model()", options);
  const target = toTarget(spec, options);
  const loadEndpoint = async () => (await import("./wire/endpoint.ts")).compatibleEndpoint(target, options);
  return connect({ ...target, loadEndpoint }, options);
}

function connect(description: ModelDescription, options: ModelOptions): ServedModel {
  const { id, server, host, settings } = description;
  const limiter = sharedLimiter(server, description.limits);
  let sender: Promise<ChatSender> | undefined;

  // The wire formats and the price table are slow to load, so they wait for the first call.
  async function load(): Promise<ChatSender> {
    const [endpoint, pricing] = await Promise.all([
      description.loadEndpoint(),
      findPricing(description.prices, description.priceLookup),
    ]);
    return { id, endpoint, options, settings, limiter, pricing, refused: new Set(), context: {} };
  }
  const loaded = () => (sender ??= load());

  async function contextTokens(): Promise<number | undefined> {
    const { endpoint, context } = await loaded();
    const known = (await listedContextTokens(description.priceLookup)) ?? (await endpoint.contextTokens?.());
    const guessed = context.refusedAt && Math.max(1024, Math.floor(0.8 * context.refusedAt));
    return context.stated ?? known ?? guessed;
  }

  const { temperature, maxTokens } = settings;
  const defaults = { ...(temperature !== undefined && { temperature }), ...(maxTokens && { maxTokens }) };
  return withInfo(async (request: ModelRequest) => send(await loaded(), request), id, {
    get cacheKey() {
      return description.isOpaque ? undefined : [description.version?.() ?? server, settings, options.schemaMode];
    },
    unpriced: async () => ((await loaded()).pricing ? [] : [id]),
    contextTokens: async () => options.contextTokens ?? contextTokens(),
    shown: { ...(host && { host }), ...(Object.keys(defaults).length > 0 && { defaults }) },
  });
}

// A name or an AI SDK model is turned into a model once. So providers.json is not read again at each call, and what
// the server has refused is remembered.
const byName = new Map<string, ServedModel>();
const byAiSdkModel = new WeakMap<AiSdkModel, ServedModel>();
const MAX_NAMES = 1000;

export function toModel(given: ModelChoice): Model {
  if (typeof given === "function") return given;
  if (isAiSdkModel(given)) {
    const made = byAiSdkModel.get(given) ?? makeModel(given);
    byAiSdkModel.set(given, made);
    return made;
  }
  if (typeof given !== "string") {
    throw new TypeError(
      'A model must be a function, an AI SDK language model, or a name such as "openai/gpt-4o". Pass options through model().',
    );
  }
  const key = JSON.stringify([given, process.cwd(), process.env.LOOPWRIGHT_PROVIDERS, process.env.OPENAI_BASE_URL]);
  const made = byName.get(key) ?? makeModel(given);
  if (byName.size >= MAX_NAMES) byName.clear();
  byName.set(key, made);
  return made;
}

/** How events name a model. A name is not looked up, so this reads no file. A key in a URL is hidden. */
export function modelId(given: ModelChoice): string {
  if (typeof given === "string") return redact(given);
  return (isAiSdkModel(given) ? toModel(given) : given).id ?? "custom";
}
