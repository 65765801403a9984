import { field } from "@loopwright/base";
import { addUsage } from "@loopwright/engine";
import type { StatedUsage } from "../prices.ts";

/** Reads the token counts and the cost in either wire format. A count that is not given is left out. */
export function readUsage(usage: unknown): StatedUsage {
  const count = (...paths: string[]) =>
    paths
      .map((path) => path.split(".").reduce(field, usage))
      .find((value): value is number => Number.isFinite(value) && (value as number) >= 0);
  // With the user's own key for the upstream, OpenRouter's `cost` is only its fee.
  const upstream = field(usage, "is_byok") ? count("cost_details.upstream_inference_cost") : 0;
  const charged = count("cost");
  const costUsd = charged === undefined || upstream === undefined ? undefined : charged + upstream;
  const inputTokens = count("prompt_tokens", "input_tokens");
  const written = count("completion_tokens", "output_tokens");
  if (inputTokens === undefined && written === undefined)
    return addUsage({}, { totalTokens: count("total_tokens"), costUsd });

  const listed = (inputTokens ?? 0) + (written ?? 0);
  const totalTokens = Math.max(count("total_tokens") ?? 0, listed);
  // Gemini counts thinking in the total alone, and bills it as output.
  const unlisted = inputTokens === undefined || written === undefined ? 0 : totalTokens - listed;
  const counts = {
    inputTokens,
    outputTokens: written === undefined ? undefined : written + unlisted,
    totalTokens,
    cachedTokens: count(...inDetails("cached_tokens"), "prompt_cache_hit_tokens", "cache_read_input_tokens"),
    cacheWriteTokens: count(...inDetails("cache_write_tokens"), "cache_creation_input_tokens") || undefined,
    reasoningTokens: count(...inDetails("reasoning_tokens")) ?? (unlisted || undefined),
    hourCacheWriteTokens: count("cache_creation.ephemeral_1h_input_tokens"),
    costUsd,
  };
  return addUsage({}, counts);
}

const inDetails = (name: string) =>
  ["prompt", "input", "completion", "output"].map((side) => `${side}_tokens_details.${name}`);
