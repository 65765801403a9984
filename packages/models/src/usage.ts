import { checkOptions } from "loopwright";
import type { ModelUsage } from "./types.ts";

/** Prices per million tokens, in any currency. */
export interface Prices {
  input: number;
  output: number;
  /** For input tokens that came from the provider's cache. The default is `input`. */
  cachedInput?: number | undefined;
}

export function addUsage(a: ModelUsage | undefined, b: ModelUsage | undefined): ModelUsage {
  const sum: Record<string, number> = {};
  for (const [counter, count] of [...Object.entries(a ?? {}), ...Object.entries(b ?? {})]) {
    if (count !== undefined) sum[counter] = (sum[counter] ?? 0) + count;
  }
  return sum;
}

/** What some usage cost. Cached tokens are part of the input, and reasoning tokens part of the output. */
export function cost(usage: ModelUsage, prices: Prices): number {
  checkOptions("cost()", prices, ["input", "output", "cachedInput"]);
  const { input, output, cachedInput = input } = prices;
  for (const [name, price] of Object.entries({ input, output, cachedInput })) {
    if (!Number.isFinite(price) || price < 0) {
      throw new TypeError(`cost(): "${name}" must be a price per million tokens, such as 2.5, but it is ${price}.`);
    }
  }
  const { inputTokens = 0, outputTokens = 0, cachedTokens = 0 } = usage;
  return ((inputTokens - cachedTokens) * input + cachedTokens * cachedInput + outputTokens * output) / 1e6;
}
