// Guesses at token counts, for where the model's own tokenizer is out of reach.
import type { ModelReply, ModelRequest, ModelUsage } from "./types.ts";

const TOKENS_PER_FILE = 1500;

/** A guess at the most that a request will use: a token for four bytes of text, 1,500 for a file, and its `maxTokens`. */
export function estimateTokens(request: Pick<ModelRequest, "messages" | "tools" | "settings">): number {
  let files = 0;
  const text = JSON.stringify([request.messages, request.tools], (key, value) => {
    // A provider's own fields, such as signatures, are long and mostly not read by the model.
    if (key === "extra") return undefined;
    if (key !== "image_url" && key !== "file_data") return value;
    files++;
    return undefined;
  });
  // Tokenizers take a run of spaces, as in a PDF's table, in one token.
  const bytes = Buffer.byteLength(text.replace(/ {5,16}/g, "    "));
  return Math.ceil(bytes / 4) + files * TOKENS_PER_FILE + (request.settings?.maxTokens ?? 0);
}

export function estimatedUsage(inputTokens: number, outputTokens: number): ModelUsage {
  const totalTokens = inputTokens + outputTokens;
  return { inputTokens, outputTokens, totalTokens, estimatedTokens: totalTokens };
}

export function estimateExchange({ messages, tools }: ModelRequest, { message }: ModelReply): ModelUsage {
  return estimatedUsage(estimateTokens({ messages, tools }), estimateTokens({ messages: [message] }));
}
