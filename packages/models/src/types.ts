import type { Json, JsonObject } from "@loopwright/base";
import type { AiSdkModel } from "./ai-sdk/model.ts";

export type ContentPart =
  | { type: "text"; text: string }
  | { type: "image_url"; image_url: { url: string; detail?: "auto" | "low" | "high" } }
  /** `file_data` is a `data:` URL. */
  | { type: "file"; file: { filename: string; file_data: string } };

export type ToolCall = { id: string; type: "function"; function: { name: string; arguments: string } };

export type AssistantMessage = {
  role: "assistant";
  content: string | null;
  tool_calls?: readonly ToolCall[];
  refusal?: string;
  /** A provider's own fields. They go back to that provider and to no other. */
  extra?: Json;
};

export type Message =
  | { role: "system"; content: string }
  | { role: "user"; content: string | readonly ContentPart[] }
  | AssistantMessage
  | { role: "tool"; tool_call_id: string; content: string };

export interface Settings {
  temperature?: number;
  maxTokens?: number;
  reasoningEffort?: string;
  /** Fields added as they are to the request's body, or to an AI SDK model's call options. */
  extra?: JsonObject;
}

export type ModelUsage = {
  requests?: number;
  inputTokens?: number;
  outputTokens?: number;
  totalTokens?: number;
  cachedTokens?: number;
  reasoningTokens?: number;
  /** Input tokens that were written to the provider's prompt cache, which some bill at a higher price. */
  cacheWriteTokens?: number;
  /** In US dollars. It is absent when the model's price is unknown. */
  costUsd?: number;
  /** The part of `totalTokens` that is our own estimate. Under a budget, it stands in when a model states no usage. */
  estimatedTokens?: number;
  /** Replies that came from `modelCache`. */
  cacheHits?: number;
};

/** A piece of a reply. `reset` says that the call is starting over: discard what it has sent so far. */
export type Delta = { text?: string; reasoning?: string; reset?: true };

/** A token of a reply, with the natural logarithm of its probability. A token that adds no text has "". */
export type TokenLogprob = { token: string; logprob: number };

export interface ModelRequest {
  messages: readonly Message[];
  tools?: readonly { name: string; description: string; parameters: JsonObject }[];
  /** The JSON Schema that the reply should fit. */
  schema?: JsonObject;
  settings?: Settings;
  /** Asks for the reply's `logprobs`. A model that has none answers without them. */
  logprobs?: boolean;
  signal?: AbortSignal;
  onDelta?: (delta: Delta) => void;
  /** Hears all that the call has used so far, so that it is counted even if the call is aborted. */
  onUsage?: (usage: ModelUsage) => void;
  /** Present when the run has a budget. A model that queues or retries calls `check` just before each request. */
  budget?: { check(): void; countsTokens: boolean };
  /** Hears how many bytes of a local model's weights have come, if they must be downloaded first. */
  onDownload?: (progress: { model: string; done: number; total: number }) => void;
}

export interface ModelReply {
  message: AssistantMessage;
  finish: "stop" | "length" | "tool_calls" | "content_filter";
  usage?: ModelUsage;
  /**
   * The tokens of `message.content`, which join up to exactly that text. Under a schema, a local model gives each
   * token's probability among those that the schema allows. A server may not, so there only the tokens within values
   * have a probability, and the others have 0.
   */
  logprobs?: readonly TokenLogprob[];
  /** The model that answered, as the server names it. */
  responseModel?: string;
  /** The id of the member of a `fallback` that answered. */
  answeredBy?: string;
}

export type Model = ((request: ModelRequest) => string | ModelReply | PromiseLike<string | ModelReply>) & {
  /** How events name it, such as "openai/gpt-4o". */
  readonly id?: string;
  /** How many tokens a prompt and its reply may have together. */
  readonly contextTokens?: number;
};

/** What a `model` option takes. */
export type ModelChoice = Model | AiSdkModel | string;
