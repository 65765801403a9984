// What is known about a model before it is called.
import type { Endpoint } from "./endpoint.ts";
import type { NodeEvents } from "./events.ts";
import type { Limit } from "./limiter.ts";
import type { PriceLookup } from "./prices.ts";
import type { Model, Settings } from "./types.ts";
import type { Prices } from "./usage.ts";

/** What `model()` makes a model from, however it is reached. */
export interface ModelDescription {
  id: string;
  /** The id, plus the server's address where the id does not imply it. Models with the same one share a limit. */
  server: string;
  /** Tells deployments apart: it differs once the id stands for other weights, or for another address. */
  version?(): string;
  /** There is no telling where it runs, so its replies are not cached. */
  isOpaque?: boolean;
  /** The server's host name, if it has one. */
  host?: string | undefined;
  settings: Settings;
  /** From the options and from providers.json. The lowest holds. */
  limits: readonly (Limit | undefined)[];
  prices: Prices | undefined;
  priceLookup: PriceLookup | undefined;
  loadEndpoint(): Promise<Endpoint>;
}

/** What `callModel` needs to know about a model of ours, beyond its id. */
export interface ModelInfo {
  /** JSON that differs between models which may answer the same request differently. Without one, nothing is cached. */
  cacheKey: unknown;
  /** The ids of the models whose price is unknown: this one, or members of this fallback. */
  unpriced(): Promise<string[]>;
  contextTokens(): Promise<number | undefined>;
  /** What `model.start` says of it. */
  shown?: Pick<NodeEvents["model.start"], "host" | "defaults">;
}

// A registered symbol, so that a second copy of this package in the process can read it too.
const INFO = Symbol.for("loopwright.modelInfo");

export function withInfo<Fn extends object>(call: Fn, id: string, info: ModelInfo): Fn & { id: string } {
  return Object.assign(Object.defineProperty(call, INFO, { value: info }), { id });
}

/** Whether `model` or `fallback` made it. */
export const isChatModel = (given: object): boolean => INFO in given;

/** A user's own function is known by its id alone, and may report its own cost. */
export function infoOf(model: Model): ModelInfo {
  const own = { cacheKey: model.id, unpriced: async () => [], contextTokens: async () => model.contextTokens };
  return Reflect.get(model, INFO) ?? own;
}
