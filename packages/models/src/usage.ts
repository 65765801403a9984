import { checkOptions } from "@loopwright/base";
import type { ModelUsage } from "./types.ts";

/** Prices per million tokens. As the `prices` of a model, they are in US dollars. */
export interface Prices {
  input: number;
  output: number;
  /** For input tokens that came from the provider's cache. The default is `input`. */
  cachedInput?: number | undefined;
  /** For input tokens that were written to that cache. The default is `input`. */
  cacheWrite?: number | undefined;
}

export function checkPrices(where: string, prices: Prices): void {
  checkOptions(where, prices, ["input", "output", "cachedInput", "cacheWrite"]);
  const { input, output, cachedInput = input, cacheWrite = input } = prices;
  for (const [name, price] of Object.entries({ input, output, cachedInput, cacheWrite })) {
    if (!Number.isFinite(price) || price < 0) {
      const given = typeof price === "string" ? JSON.stringify(price) : price;
      throw new TypeError(`${where}: "${name}" must be a price per million tokens, such as 2.5, but it is ${given}.`);
    }
  }
}

/** What some usage cost. Tokens read from or written to a cache are part of the input, and reasoning of the output. */
export function cost(usage: ModelUsage, prices: Prices): number {
  checkPrices("cost()", prices);
  const { input, output, cachedInput = input, cacheWrite = input } = prices;
  const { inputTokens = 0, outputTokens = 0, cachedTokens = 0, cacheWriteTokens = 0 } = usage;
  const uncached = Math.max(0, inputTokens - cachedTokens - cacheWriteTokens);
  return (uncached * input + cachedTokens * cachedInput + cacheWriteTokens * cacheWrite + outputTokens * output) / 1e6;
}
