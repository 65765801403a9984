// What a request costs: by the user's own prices, else by the table that the genai-prices package ships.

import type { ModelUsage } from "./types.ts";
import { cost, type Prices } from "./usage.ts";
import { warnOnce } from "./warn.ts";

/** The cost of one request in US dollars. It is undefined if the server stated no token counts. */
export type Pricing = (usage: ModelUsage) => number | undefined;

/** How to find a model in the table: by its provider's id there, or else by the server's URL. */
export interface PriceLookup {
  name: string;
  providerId?: string | undefined;
  providerApiUrl?: string | undefined;
}

/** Gives nothing when the model's price is unknown. */
export async function findPricing(
  own: Prices | undefined,
  lookup: PriceLookup | undefined,
): Promise<Pricing | undefined> {
  const price = own ? (usage: ModelUsage) => cost(usage, own) : lookup && (await fromTable(lookup));
  // Some gateways state zeros when they do not know.
  return price && ((usage) => (usage.inputTokens || usage.outputTokens ? price(usage) : undefined));
}

const unpricedModels = new Set<string>();
let hasPriced = false;

/** Once both a model with a price and one without have answered, a sum of `costUsd` may look whole and not be. */
export function warnIfCostIsPartial(id: string, pricing: Pricing | undefined): void {
  if (pricing) hasPriced = true;
  else unpricedModels.add(id);
  if (!hasPriced) return;
  for (const name of unpricedModels) {
    warnOnce(`The price of ${name} is unknown, so costUsd leaves out its calls. Give it "prices".`);
  }
  unpricedModels.clear();
}

async function fromTable({ name, ...where }: PriceLookup): Promise<Pricing | undefined> {
  const { calcPrice } = await import("@pydantic/genai-prices");
  const found = calcPrice({}, name, where);
  // The table lists some models with no prices. Only where the name says so does that surely mean free.
  if (!found || (Object.keys(found.model_price).length === 0 && !name.endsWith(":free"))) return undefined;
  return ({ inputTokens = 0, outputTokens, cachedTokens = 0, cacheWriteTokens = 0 }) => {
    const tokens = {
      // The table throws if the parts of the input add up to more than the whole.
      input_tokens: Math.max(inputTokens, cachedTokens + cacheWriteTokens),
      output_tokens: outputTokens,
      cache_read_tokens: cachedTokens,
      cache_write_tokens: cacheWriteTokens,
    };
    return calcPrice(tokens, name, where)?.total_price;
  };
}
