import { type Fields, field } from "@loopwright/base";
import type { StatedUsage } from "../prices.ts";

/** Reads the end of an AI SDK stream. v2 has plain numbers, and later versions an object each for input and output. */
export function readUsage(usage: unknown, metadata: Fields | undefined): StatedUsage {
  // Each provider keeps its own fields under its own name.
  const own = Object.assign({}, ...Object.values(metadata ?? {}));
  const read = (path: string) => path.split(".").reduce<unknown>(field, { ...(usage as object), own });
  const count = (...paths: string[]) => paths.map(read).find((value): value is number => Number.isFinite(value));
  const cachedTokens = count("inputTokens.cacheRead", "cachedInputTokens");
  const cacheWriteTokens = count(
    "inputTokens.cacheWrite",
    "own.cacheCreationInputTokens",
    "own.usage.cacheWriteInputTokens",
  );
  const [input, output] = [count("inputTokens", "inputTokens.total"), count("outputTokens", "outputTokens.total")];
  if (input === undefined && output === undefined) return {};

  // In v2, Anthropic and Bedrock leave cached tokens out of the input, and Google counts thinking in the total alone.
  const leavesOutCache = count("inputTokens") !== undefined && Boolean(metadata?.anthropic ?? metadata?.bedrock);
  const inputTokens = (input ?? 0) + (leavesOutCache ? (cachedTokens ?? 0) + (cacheWriteTokens ?? 0) : 0);
  const outputTokens = Math.max(output ?? 0, (count("totalTokens") ?? 0) - inputTokens);
  const tier = read("own.serviceTier") ?? read("own.usage.service_tier");
  // Vercel's gateway states its cost as text.
  const costUsd = Number(read("own.usage.cost") ?? read("own.cost"));
  return {
    inputTokens,
    outputTokens,
    totalTokens: inputTokens + outputTokens,
    cachedTokens,
    cacheWriteTokens: cacheWriteTokens || undefined,
    hourCacheWriteTokens: count("own.usage.cache_creation.ephemeral_1h_input_tokens"),
    reasoningTokens: count("outputTokens.reasoning", "reasoningTokens"),
    tier: typeof tier === "string" ? tier.toLowerCase() : undefined,
    costUsd: Number.isFinite(costUsd) ? costUsd : undefined,
  };
}
