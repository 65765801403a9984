import type { ModelRequest } from "./types.ts";

const TOKENS_PER_FILE = 1500;

/** A guess at the most that a request will use: a token for four bytes of text, 1,500 for a file, and its `maxTokens`. */
export function estimateTokens(request: Pick<ModelRequest, "messages" | "tools" | "settings">): number {
  let files = 0;
  const text = JSON.stringify([request.messages, request.tools], (key, value) => {
    if (key !== "image_url" && key !== "file_data") return value;
    files++;
    return undefined;
  });
  return Math.ceil(Buffer.byteLength(text) / 4) + files * TOKENS_PER_FILE + (request.settings?.maxTokens ?? 0);
}
