// How each provider behaves as a server. It is written apart from the client's own table, so that each checks the other.
import type { ModelReply } from "@loopwright/models";

export interface Dialect {
  /** The response formats that it takes. */
  formats: readonly ("json_object" | "json_schema")[];
  /** It takes only schemas in the strict subset. */
  strictOnly?: true;
  /** What it cannot turn into a grammar, in a schema's JSON text. */
  cannotCompile?: RegExp;
  noFormatWithTools?: true;
  noFormatWithStream?: true;
  refusesFields?: readonly string[];
  /** It refuses any `tool_choice` but "auto". */
  noForcedTool?: true;
  /** The status for a request that breaks a rule. The default is 400. */
  badRequest?: number;
  callIds?: RegExp;
  /** Models that run tools over Chat Completions only without reasoning, and those that never do. */
  toolsNeedNoReasoning?: RegExp;
  toolsNeedResponses?: RegExp;
  /** Models that take no `reasoning_effort` beside tools over Chat Completions. */
  toolsNeedNoEffort?: RegExp;
  /** Models that have no Chat Completions at all. */
  onlyResponses?: RegExp;
  hasResponsesApi?: true;
  /** It refuses a union at the root of a tool's schema. */
  plainToolRoots?: true;
  /** It refuses a list in a tool's schema unless `items` is one schema. */
  listsNeedItems?: true;
  /** Models that refuse a temperature. */
  noTemperature?: RegExp;
  noFiles?: true;
  noImageUrls?: true;
  /** Models whose reasoning it streams in fragments, and wants back as one signed block. */
  signsReasoning?: RegExp;
  /** Models whose signature it ties to the id of a message's first call. */
  signsCallId?: RegExp;
  /** See ollama.ts. */
  isOllama?: true;
  /** Where a 429 states its wait. The default is whole seconds in Retry-After. */
  waitIn?: "retry-after-ms" | "body";
  /** The field that holds its reasoning. The default is "reasoning_content". */
  reasoningIn?: string;
  /** The fields that it adds to a message. It takes these back, and no others. */
  adds?: Record<string, unknown>;
  /** It insists on them when there are tools. */
  needsAdded?: true;
  /** It signs the first tool call of a message, and insists on the signature. */
  signsCalls?: true;
  /** It streams each tool call whole, with no `index`. */
  unindexedCalls?: true;
  /** It sends text as a list of parts. */
  contentParts?: true;
  /** It sends usage without being asked, in this field of the last chunk. */
  usageIn?: "usage" | "x_groq";
  /** It reports cached tokens as `prompt_cache_hit_tokens`. */
  cacheHits?: true;
  finishes?: Partial<Record<ModelReply["finish"], string>>;
  errorBody?: (message: string, status: number, details?: object[]) => unknown;
  /** A failure of the model comes with HTTP 200. */
  errorsWith200?: true;
}

const BOTH = ["json_object", "json_schema"] as const;

/** Any request that is well formed. */
export const LENIENT: Dialect = { formats: BOTH, hasResponsesApi: true };

export const DIALECTS = {
  openai: {
    formats: BOTH,
    strictOnly: true,
    refusesFields: ["max_tokens"],
    callIds: /^.{1,40}$/,
    toolsNeedNoReasoning: /^gpt-(5\.6|6-sol|6-luna)/,
    toolsNeedResponses: /^gpt-(6-astra|6\.1-sol)/,
    toolsNeedNoEffort: /^gpt-5\.[45]/,
    onlyResponses: /-(pro|codex)\b/,
    plainToolRoots: true,
    listsNeedItems: true,
    waitIn: "retry-after-ms",
    hasResponsesApi: true,
  },
  deepseek: {
    formats: ["json_object"],
    adds: { reasoning_content: "Let me think." },
    needsAdded: true,
    noForcedTool: true,
    cacheHits: true,
  },
  zhipu: {
    noForcedTool: true,
    formats: ["json_object"],
    adds: { reasoning_content: "Let me think." },
    usageIn: "usage",
    finishes: { content_filter: "sensitive", length: "model_context_window_exceeded" },
  },
  groq: {
    formats: BOTH,
    strictOnly: true,
    noFormatWithTools: true,
    noFormatWithStream: true,
    reasoningIn: "reasoning",
    usageIn: "x_groq",
  },
  mistral: {
    formats: BOTH,
    strictOnly: true,
    noFormatWithTools: true,
    refusesFields: ["stream_options", "max_completion_tokens"],
    badRequest: 422,
    callIds: /^[a-zA-Z0-9]{9}$/,
    contentParts: true,
    usageIn: "usage",
    finishes: { length: "model_length" },
    errorBody: (message) => ({ object: "error", message }),
  },
  together: { formats: BOTH, reasoningIn: "reasoning", finishes: { stop: "eos" } },
  openrouter: {
    formats: BOTH,
    strictOnly: true,
    reasoningIn: "reasoning",
    adds: { reasoning_details: [{ type: "reasoning.encrypted", data: "b3BhcXVl", index: 0 }] },
    errorBody: (message, code) => ({ error: { code, message } }),
    errorsWith200: true,
    signsReasoning: /^anthropic\//,
    signsCallId: /^google\//,
  },
  anthropic: { formats: [], callIds: /^[\w-]+$/, plainToolRoots: true, noTemperature: /^claude-opus-4-[7-9]/ },
  gemini: {
    formats: BOTH,
    noFormatWithTools: true,
    signsCalls: true,
    noFiles: true,
    unindexedCalls: true,
    finishes: { tool_calls: "stop" },
    errorBody: (message, code, details) => [{ error: { code, message, details } }],
    waitIn: "body",
  },
  ollama: {
    formats: BOTH,
    refusesFields: ["tool_choice"],
    reasoningIn: "reasoning",
    isOllama: true,
    noFiles: true,
    noImageUrls: true,
  },
  llamacpp: { formats: BOTH, noFormatWithTools: true, cannotCompile: /"items":false|"\$ref":"#"|"pattern":"[^^]/ },
  lmstudio: { formats: ["json_schema"], errorBody: (error) => ({ error }) },
  vllm: { formats: BOTH, reasoningIn: "reasoning" },
} satisfies Record<string, Dialect>;
