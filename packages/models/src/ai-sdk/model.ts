// Recognises an AI SDK language model. The `ai` package is not imported: its models are plain objects with a versioned
// interface.
import { field, hidePasswords } from "@loopwright/base";
import type { ModelDescription } from "../info.ts";
import type { AiSdkOptions } from "../options.ts";

/** A language model from an AI SDK provider, such as `anthropic("claude-sonnet-4-5")`. */
export interface AiSdkModel {
  readonly specificationVersion: "v2" | "v3" | "v4";
  readonly provider: string;
  readonly modelId: string;
  doStream(options: never): PromiseLike<{ stream: ReadableStream<unknown> }>;
}

export function isAiSdkModel(value: unknown): value is AiSdkModel {
  return typeof field(value, "specificationVersion") === "string";
}

export function describeAiSdkModel(model: AiSdkModel, options: AiSdkOptions): ModelDescription {
  const identity = identifyAiSdkModel(model, options);
  const { id } = identity;
  if (typeof model.doStream !== "function") throw new TypeError(`The AI SDK model ${id} is not a language model.`);
  return {
    ...identity,
    isOpaque: identity.host === undefined,
    settings: options.settings ?? {},
    loadEndpoint: async () => (await import("./endpoint.ts")).aiSdkEndpoint(model, id, options),
  };
}

/** The part of a description that is the same for a language model and an embedding model. */
export function identifyAiSdkModel(model: Omit<AiSdkModel, "doStream">, options: AiSdkOptions) {
  const { specificationVersion: version, provider, modelId } = model;
  // A provider's name ends in the API that it uses, as in "anthropic.messages".
  const [providerId] = String(provider).split(".");
  const id = `${providerId}/${modelId}`;
  if (!["v2", "v3", "v4"].includes(version)) {
    throw new TypeError(
      `The AI SDK model ${id} follows specification ${version}. Loopwright takes v2, v3 and v4 (AI SDK 5 to 7).`,
    );
  }
  const address = addressOf(model);
  return {
    id,
    server: id,
    version: () => (address ? `${id} ${hidePasswords(address.href)}` : id),
    host: address?.hostname,
    limits: [options.limit],
    prices: options.prices,
    priceLookup: { name: modelId, providerId },
  };
}

/** The specification does not give a model's address, but providers keep it in `config`, under one of three names. */
function addressOf(model: { modelId: string }): URL | undefined {
  const config = field(model, "config");
  const given = field(config, "baseURL") ?? field(config, "baseUrl") ?? field(config, "url");
  try {
    return new URL(typeof given === "function" ? given({ path: "", modelId: model.modelId }) : given);
  } catch {
    return undefined;
  }
}
