// Makes an embedding model from a name, a URL, an AI SDK model or a function.
import { checkRules, field, is } from "@loopwright/base";
import { identifyAiSdkModel, isAiSdkModel } from "../ai-sdk/model.ts";
import { isChatModel, type ModelDescription } from "../info.ts";
import { sharedLimiter } from "../limiter.ts";
import { describeLocalModel, isLocalName } from "../local/model.ts";
import { checkModelOptions, type ModelOptions, RETRY_OPTIONS } from "../options.ts";
import { findPricing } from "../prices.ts";
import { toTarget } from "../providers/target.ts";
import type { Sender } from "../retry.ts";
import { type AiSdkEmbeddingModel, aiSdkEmbeddings } from "./ai-sdk.ts";
import type { Embedder } from "./embedder.ts";

const DEFAULT_MODEL = "local/sentence-transformers/all-MiniLM-L6-v2";

const LOCAL_OPTIONS = ["limit", "prices"] as const;
const AI_SDK_OPTIONS = [...LOCAL_OPTIONS, ...RETRY_OPTIONS] as const;
const SERVER_OPTIONS = [...AI_SDK_OPTIONS, "baseUrl", "name", "apiKey", "headers", "fetch"] as const;

export interface EmbeddingModelOptions extends Pick<ModelOptions, (typeof SERVER_OPTIONS)[number]> {
  /** The length of each vector, for a model that can give shorter ones. */
  dimensions?: number | undefined;
}

/** What `embeddingModel` gives. */
export interface EmbeddingModel {
  readonly id: string;
  readonly dimensions: number | undefined;
}

/** Your own way to embed: a vector for each text, in their order. With an `id`, its vectors can be cached. */
export type EmbeddingFunction = ((
  texts: string[],
  options: { signal: AbortSignal | undefined },
) => readonly ArrayLike<number>[] | Promise<readonly ArrayLike<number>[]>) & { readonly id?: string };

export type EmbeddingModelChoice = string | EmbeddingModel | AiSdkEmbeddingModel | EmbeddingFunction;

/**
 * An embedding model with options. Where none are needed, give `embed` the name or the AI SDK model itself.
 *
 * @example
 * ```ts
 * import { embed, embeddingModel } from "loopwright/nodes";
 *
 * const model = embeddingModel("openai/text-embedding-3-small", { dimensions: 256, limit: { requestsPerMinute: 500 } });
 * const { vectors } = await embed({ model, texts: ["Where is my card?"] });
 * ```
 */
export function embeddingModel(model: string | AiSdkEmbeddingModel, options?: EmbeddingModelOptions): EmbeddingModel;
export function embeddingModel(options: EmbeddingModelOptions & { baseUrl: string; name: string }): EmbeddingModel;
export function embeddingModel(
  first: string | AiSdkEmbeddingModel | EmbeddingModelOptions,
  second: EmbeddingModelOptions = {},
): Embedder {
  if (isAiSdkModel(first)) {
    const model = first as AiSdkEmbeddingModel;
    checkOptions("embeddingModel() of an AI SDK model", second, AI_SDK_OPTIONS);
    const description = identifyAiSdkModel(model, second);
    if (typeof model.doEmbed !== "function") {
      throw new TypeError(`The AI SDK model ${description.id} is not an embedding model.`);
    }
    return connect(description, second, () => aiSdkEmbeddings(model, second));
  }
  if (typeof first === "string" && isLocalName(first)) {
    checkOptions("embeddingModel() of a local model", second, LOCAL_OPTIONS);
    const description = describeLocalModel(first.trim() === "local" ? DEFAULT_MODEL : first, second);
    const name = description.id.slice("local/".length);
    return connect(description, second, async (caller) =>
      (await import("../local/embedder.ts")).localEmbeddings(name, caller),
    );
  }
  const [spec, options] = typeof first === "string" ? [first, second] : [undefined, { ...first, ...second }];
  checkOptions("embeddingModel()", options, SERVER_OPTIONS);
  const target = toTarget(spec, options);
  if (target.quirks.embeddings === false) {
    throw new TypeError(
      `${target.id} cannot embed: ${target.provider} has no embedding models. Try "${DEFAULT_MODEL}".`,
    );
  }
  return connect(target, options, async ({ signal }) =>
    (await import("./compatible.ts")).compatibleEmbeddings(target, options, signal),
  );
}

function checkOptions(where: string, options: EmbeddingModelOptions, names: readonly string[]): void {
  const known = Object.fromEntries(names.map((name) => [name, is.anything]));
  checkRules(where, options, { ...known, dimensions: is.positiveInteger });
  const { dimensions: _, ...shared } = options;
  checkModelOptions(where, shared);
}

type Description = Omit<ModelDescription, "settings" | "loadEndpoint">;

function connect(description: Description, options: EmbeddingModelOptions, open: Embedder["open"]): Embedder {
  const { id, server, prices, priceLookup } = description;
  const { dimensions } = options;
  const limiter = sharedLimiter(server, description.limits);
  let sender: Promise<Sender> | undefined;
  return {
    id,
    dimensions,
    version: () => [description.version?.() ?? server, dimensions ?? []].flat().join(" "),
    sender: () => (sender ??= findPricing(prices, priceLookup).then((pricing) => ({ id, options, limiter, pricing }))),
    open,
  };
}

function fromFunction(own: EmbeddingFunction): Embedder {
  const id = own.id ?? "custom";
  const free = { id, server: id, limits: [], prices: { input: 0, output: 0 }, priceLookup: undefined };
  const embedder = connect(free, {}, async () => ({
    batchTexts: Number.POSITIVE_INFINITY,
    mayCut: false,
    prepare: ({ texts, signal }) => ({ send: async () => own(texts, { signal }) }),
  }));
  return { ...embedder, version: () => own.id };
}

/** With no choice, it is LOOPWRIGHT_EMBEDDING_MODEL, or else the default local model. */
export function toEmbedder(choice: EmbeddingModelChoice | undefined): Embedder {
  if (choice === undefined) return toEmbedder(process.env.LOOPWRIGHT_EMBEDDING_MODEL?.trim() || DEFAULT_MODEL);
  if (typeof choice === "string" || isAiSdkModel(choice)) return embeddingModel(choice as string) as Embedder;
  if (typeof choice === "function" && !isChatModel(choice)) return fromFunction(choice);
  if (typeof field(choice, "open") === "function") return choice as Embedder;
  throw new TypeError(
    'An embedding model must be a name such as "openai/text-embedding-3-small", an AI SDK embedding model, or a function. Pass options through embeddingModel(), not model().',
  );
}
