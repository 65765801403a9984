// What a chat's page may be shown, and which chunks its `useChat` understands.
import { createRequire } from "node:module";
import { join } from "node:path";

export interface Client {
  /** The names of the questions that the user may answer. */
  readonly answers: readonly string[];
  /** The AI SDK's major version. 6 throws on the chunks that take text back and that report an answer to an approval. */
  readonly aiSdk: number;
}

/** A request does not say which version sent it, so this takes the one that the project has. Every version reads 6. */
export function installedAiSdk(): number {
  try {
    return Number.parseInt(createRequire(join(process.cwd(), "package.json"))("ai/package.json").version, 10);
  } catch {
    return 6;
  }
}
