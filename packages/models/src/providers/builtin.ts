// How providers differ, as data. Only wire/ollama.ts and wire/llamacpp.ts hold code for one provider.
import type { JsonObject } from "@loopwright/base";

/**
 * Ways to hold a reply to a schema, strongest first: OpenAI's strict subset of JSON Schema, JSON Schema as it is,
 * any JSON object, and the prompt alone.
 */
export const SCHEMA_MODES = ["strict", "schema", "json", "prompt"] as const;
export type SchemaMode = (typeof SCHEMA_MODES)[number];

/** The modes to try, in order: `first` if it is given, then the weaker ones of `supported`, and last "prompt". */
export function modesFrom(first: SchemaMode | undefined, supported: readonly SchemaMode[]): SchemaMode[] {
  const all = [...supported, "prompt" as const];
  return first ? [first, ...all.filter((mode) => SCHEMA_MODES.indexOf(mode) > SCHEMA_MODES.indexOf(first))] : all;
}

export interface Quirks {
  /** The schema modes to try before "prompt". */
  modes: readonly SchemaMode[];
  /** It takes a schema and tools in one request. Elsewhere that is refused, or the schema blocks every call. */
  schemaWithTools?: true;
  /** It refuses to stream a request that has a response format. */
  unstreamedFormats?: true;
  /** It sends usage unasked, and does not know `stream_options`. */
  noStreamOptions?: true;
  tokenCap?: "max_completion_tokens";
  /** A pattern for the names of the models that use the Responses API. */
  responsesModels?: string;
  /** A pattern for the models that need the Responses API only to reason while they have tools. */
  responsesToReason?: string;
  /** It drops `$ref`, `const` and `oneOf` from a tool's schema. */
  plainToolSchemas?: true;
  /** It refuses or ignores a file part, such as a PDF. */
  noFiles?: true;
  /** It refuses a file part, but reads a PDF that is sent as an image. */
  filesAsImages?: true;
  /** It takes an image only as a `data:` URL. */
  noImageUrls?: true;
  noGifs?: true;
  /** A pattern for the models that give token probabilities. */
  logprobsModels?: string;
  /** It ignores `temperature` unless `thinking` is disabled. */
  thinksByDefault?: true;
  /** It drops the middle of a long prompt unless this plugin is turned off. */
  cuttingPlugin?: string;
  ignoresReasoningEffort?: true;
  /** What to use for the features that its compatible API lacks. */
  nativeApi?: string;
  /** A pattern for the tool-call ids that it accepts. */
  callIds?: string;
  /** The fields of its assistant messages that go back to it. */
  echoes?: readonly string[];
  /** Stand-ins for fields that it requires beside tools, on messages and calls that another model wrote. */
  foreignMessage?: JsonObject;
  foreignCall?: JsonObject;
  /** False if it has no embedding models. */
  embeddings?: EmbeddingQuirks | false;
}

export interface EmbeddingQuirks {
  /** The most texts, and the most tokens, in one request. */
  batchTexts?: number;
  batchTokens?: number;
  /** It refuses a text that is too long. Any other provider may cut it in silence. */
  refusesLongTexts?: true;
  /** The most tokens of one text that all its models read. */
  maxTokens?: number;
  /** It can give vectors as base64, at a quarter of the size. */
  base64?: true;
}

export interface Provider {
  baseUrl: string;
  keyEnv?: string;
  /** Its id in the price table. */
  priceId?: string;
  quirks: Quirks;
}

const STRICT = ["strict", "json"] as const;
const ALL = ".";
const GRAMMAR = ["schema", "json"] as const;

/** What is assumed of a server that is not listed. */
export const UNLISTED: Quirks = {
  modes: GRAMMAR,
  logprobsModels: ALL,
  echoes: ["reasoning_content", "reasoning_details"],
};

export const AZURE: Quirks = { modes: STRICT, logprobsModels: ALL, schemaWithTools: true, callIds: "^.{1,40}$" };

export const BUILT_IN: Readonly<Record<string, Provider>> = {
  openai: {
    baseUrl: "https://api.openai.com/v1",
    keyEnv: "OPENAI_API_KEY",
    priceId: "openai",
    quirks: {
      modes: STRICT,
      schemaWithTools: true,
      tokenCap: "max_completion_tokens",
      // From gpt-5.6 on, Chat Completions runs tools without reasoning or not at all. The others have no chat API.
      responsesModels: "^gpt-(5\\.([6-9]|\\d\\d)|[6-9]|1\\d)|-(pro|codex|deep-research)(-|$)|^(codex|computer-use)-",
      responsesToReason: "^gpt-5\\.[45]",
      // From gpt-5.1 on, a model refuses them while it reasons, and is then asked without.
      logprobsModels: "^(ft:)?(gpt-[34]|gpt-5\\.)",
      callIds: "^.{1,40}$",
      embeddings: { batchTexts: 2048, batchTokens: 300_000, maxTokens: 8192, refusesLongTexts: true, base64: true },
    },
  },
  deepseek: {
    baseUrl: "https://api.deepseek.com",
    keyEnv: "DEEPSEEK_API_KEY",
    priceId: "deepseek",
    quirks: {
      modes: ["json"],
      echoes: ["reasoning_content"],
      foreignMessage: { reasoning_content: "" },
      thinksByDefault: true,
      logprobsModels: ALL,
      embeddings: false,
    },
  },
  zhipu: {
    baseUrl: "https://open.bigmodel.cn/api/paas/v4",
    keyEnv: "ZHIPU_API_KEY",
    priceId: "zhipuai",
    quirks: { modes: ["json"], noStreamOptions: true, echoes: ["reasoning_content"] },
  },
  groq: {
    baseUrl: "https://api.groq.com/openai/v1",
    keyEnv: "GROQ_API_KEY",
    priceId: "groq",
    quirks: { modes: STRICT, unstreamedFormats: true },
  },
  mistral: {
    baseUrl: "https://api.mistral.ai/v1",
    keyEnv: "MISTRAL_API_KEY",
    priceId: "mistral",
    quirks: { modes: STRICT, noStreamOptions: true, callIds: "^[a-zA-Z0-9]{9}$" },
  },
  together: {
    baseUrl: "https://api.together.ai/v1",
    keyEnv: "TOGETHER_API_KEY",
    priceId: "together",
    quirks: { modes: STRICT },
  },
  openrouter: {
    baseUrl: "https://openrouter.ai/api/v1",
    keyEnv: "OPENROUTER_API_KEY",
    priceId: "openrouter",
    quirks: { modes: STRICT, echoes: ["reasoning_details"], cuttingPlugin: "context-compression", logprobsModels: ALL },
  },
  anthropic: {
    baseUrl: "https://api.anthropic.com/v1",
    keyEnv: "ANTHROPIC_API_KEY",
    priceId: "anthropic",
    quirks: {
      modes: [],
      callIds: "^[\\w-]+$",
      embeddings: false,
      noFiles: true,
      ignoresReasoningEffort: true,
      nativeApi: "A model from @ai-sdk/anthropic",
    },
  },
  gemini: {
    baseUrl: "https://generativelanguage.googleapis.com/v1beta/openai",
    keyEnv: "GEMINI_API_KEY",
    priceId: "google",
    quirks: {
      modes: STRICT,
      filesAsImages: true,
      foreignCall: { extra_content: { google: { thought_signature: "skip_thought_signature_validator" } } },
      embeddings: { batchTexts: 100, maxTokens: 2048 },
    },
  },
  ollama: {
    baseUrl: "http://localhost:11434/v1",
    quirks: {
      modes: GRAMMAR,
      echoes: ["reasoning"],
      plainToolSchemas: true,
      noFiles: true,
      noImageUrls: true,
      noGifs: true,
      logprobsModels: ALL,
    },
  },
  llamacpp: {
    baseUrl: "http://127.0.0.1:8080/v1",
    quirks: {
      modes: GRAMMAR,
      echoes: ["reasoning_content"],
      logprobsModels: ALL,
      embeddings: { refusesLongTexts: true },
    },
  },
  lmstudio: { baseUrl: "http://localhost:1234/v1", quirks: { modes: ["schema"] } },
  vllm: {
    baseUrl: "http://localhost:8000/v1",
    keyEnv: "VLLM_API_KEY",
    quirks: { modes: GRAMMAR, logprobsModels: ALL },
  },
};
