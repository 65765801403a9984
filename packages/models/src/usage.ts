import { checkRules, is, required } from "@loopwright/base";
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
  const price = is.fromZero;
  const rules = { input: required(price), output: required(price), cachedInput: price, cacheWrite: price };
  checkRules(where, prices ?? {}, rules);
}

/**
 * What some usage cost. Tokens read from or written to a cache are part of the input, and reasoning of the output.
 * @example
 * ```ts
 * import { cost } from "loopwright/nodes";
 * cost({ inputTokens: 2000, outputTokens: 500 }, { input: 2.5, output: 10 }); // 0.01
 * ```
 */
export function cost(usage: ModelUsage, prices: Prices): number {
  checkPrices("cost()", prices);
  const { input, output, cachedInput = input, cacheWrite = input } = prices;
  const { inputTokens = 0, outputTokens = 0, cachedTokens = 0, cacheWriteTokens = 0 } = usage;
  const uncached = Math.max(0, inputTokens - cachedTokens - cacheWriteTokens);
  return (uncached * input + cachedTokens * cachedInput + cacheWriteTokens * cacheWrite + outputTokens * output) / 1e6;
}
