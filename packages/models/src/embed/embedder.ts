// What `embed` needs from an embedding model, however it is reached. compatible.ts, ai-sdk.ts and local/embedder.ts
// each give an endpoint.
import type { Sendable, Sender } from "../retry.ts";
import type { ModelRequest, ModelUsage } from "../types.ts";

/** What `embeddingModel` makes. */
export interface Embedder {
  readonly id: string;
  /** The length that its vectors must have, if the user chose one. */
  readonly dimensions: number | undefined;
  /** Differs between models whose vectors cannot be compared. A function with no id has none. */
  version(): string | undefined;
  sender(): Promise<Sender>;
  /** A local model is downloaded and loaded here. */
  open(caller: Caller): Promise<EmbeddingEndpoint>;
}

export type Caller = Pick<ModelRequest, "signal" | "onUsage" | "onDownload" | "budget">;

export interface EmbeddingEndpoint {
  /** The most texts in one request. */
  batchTexts: number;
  /** The most tokens in one request. */
  batchTokens?: number | undefined;
  /** The most tokens in one text, where that is known. */
  maxTokens?: number | undefined;
  /** Only a local model can count exactly. The count includes the tokens that the model puts around a text. */
  countTokens?(text: string): number;
  /** It may embed only the start of a text that is too long, and say nothing. */
  mayCut: boolean;
  prepare(call: EmbeddingCall): Omit<Sendable<unknown>, "tokens">;
}

/** One request. Its result is a list with a vector for each text, which the caller checks. */
export interface EmbeddingCall {
  texts: string[];
  signal: AbortSignal | undefined;
  onUsage(stated: ModelUsage): void;
}

/** All the tokens of an embedding are input. */
export function usageOf(tokens: unknown): ModelUsage {
  return typeof tokens === "number" && tokens >= 0 ? { inputTokens: tokens, totalTokens: tokens } : {};
}
