// What a request costs: by the user's own prices, else as the provider states it, else by the table that the
// genai-prices package ships.
import type { ModelUsage } from "./types.ts";
import { cost, type Prices } from "./usage.ts";
import { warnOnce } from "./warn.ts";

/** What a server says about one request. `costUsd` is the cost that it states, if any. */
export interface StatedUsage extends ModelUsage {
  /** The service tier, such as "priority". */
  tier?: string | undefined;
  /** The part of `cacheWriteTokens` that is kept for an hour, which costs more. */
  hourCacheWriteTokens?: number | undefined;
}

/** The cost of one request in US dollars, where it is known. */
export type Pricing = (usage: StatedUsage) => number | undefined;

/** How to find a model in the table: by its provider's id there, or else by the server's URL. */
export interface PriceLookup {
  name: string;
  providerId?: string | undefined;
  providerApiUrl?: string | undefined;
}

/** Providers that state the cost in each reply, so their models need no price. */
const STATE_THEIR_COST = ["openrouter", "gateway"];

const STANDARD_TIER = /^(default|auto|standard|on_demand)$/;

/** The share of the list price that the "flex" tier costs. Other tiers differ by model, and are in no table. */
const FLEX_SHARE: Record<string, number> = { openai: 0.5, google: 0.5, groq: 1 };

/** Some gateways state zeros when they do not know. */
export const hasTokens = ({ inputTokens, outputTokens }: ModelUsage) => Boolean(inputTokens || outputTokens);

/** Gives nothing when the model's price is unknown. */
export async function findPricing(
  own: Prices | undefined,
  lookup: PriceLookup | undefined,
): Promise<Pricing | undefined> {
  if (own) return (usage) => (hasTokens(usage) ? cost(usage, own) : undefined);
  const listed = lookup && (await listPricing(lookup));
  if (!listed && !STATE_THEIR_COST.includes(lookup?.providerId ?? "")) return undefined;
  return (usage) => usage.costUsd ?? (hasTokens(usage) ? listed?.(usage) : undefined);
}

const unpricedModels = new Set<string>();
let hasPriced = false;

/** Once calls both with and without a cost have been answered, a sum of `costUsd` may look whole and not be. */
export function warnIfCostIsPartial(id: string, { costUsd, tier = "default" }: StatedUsage): void {
  if (costUsd !== undefined) hasPriced = true;
  else unpricedModels.add(STANDARD_TIER.test(tier) ? id : `${id} on the ${tier} tier`);
  if (!hasPriced) return;
  for (const name of unpricedModels) {
    warnOnce(`The cost of ${name} is unknown, so costUsd leaves out its calls. Give it "prices".`);
  }
  unpricedModels.clear();
}

/** Gives a function that looks some token counts up in the table. */
async function openTable({ name, ...where }: PriceLookup) {
  const { calcPrice } = await import("@pydantic/genai-prices");
  // Google's own list of its models has this prefix.
  return (tokens: Parameters<typeof calcPrice>[0]) => calcPrice(tokens, name.replace(/^models\//, ""), where);
}

export async function listedContextTokens(lookup: PriceLookup | undefined): Promise<number | undefined> {
  return lookup && (await openTable(lookup))({})?.model.context_window;
}

async function listPricing(lookup: PriceLookup): Promise<Pricing | undefined> {
  const lookUp = await openTable(lookup);
  const found = lookUp({});
  // The table lists some models with no prices. Only where the name says so does that surely mean free.
  if (!found || (Object.keys(found.model_price).length === 0 && !lookup.name.endsWith(":free"))) return undefined;
  return ({ inputTokens = 0, cachedTokens = 0, cacheWriteTokens = 0, tier = "default", ...usage }) => {
    const share = STANDARD_TIER.test(tier) ? 1 : tier === "flex" ? FLEX_SHARE[found.provider.id] : undefined;
    const price = lookUp({
      // The table throws if the parts of the input add up to more than the whole.
      input_tokens: Math.max(inputTokens, cachedTokens + cacheWriteTokens),
      output_tokens: usage.outputTokens,
      cache_read_tokens: cachedTokens,
      cache_write_tokens: cacheWriteTokens,
      cache_write_1h_tokens: Math.min(usage.hourCacheWriteTokens ?? 0, cacheWriteTokens),
    });
    return share && price ? share * price.total_price : undefined;
  };
}
