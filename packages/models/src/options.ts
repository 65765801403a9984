import { checkOptions, checkRules, is, isFields, type Rule, rule } from "@loopwright/base";
import type { Limit } from "./limiter.ts";
import { SCHEMA_MODES, type SchemaMode } from "./providers/builtin.ts";
import { checkSettings } from "./settings.ts";
import type { Settings } from "./types.ts";
import { checkPrices, type Prices } from "./usage.ts";

export interface ModelOptions {
  /** The root of an OpenAI-compatible API. It gains "/v1" when it has no path. */
  baseUrl?: string | undefined;
  /** The model's name at that server. */
  name?: string | undefined;
  apiKey?: string | undefined;
  headers?: Readonly<Record<string, string>> | undefined;
  /** Defaults for every call. */
  settings?: Settings | undefined;
  /** The schema mode to try first. The default is the provider's best. */
  schemaMode?: SchemaMode | undefined;
  /** It is shared by every caller of this provider and model in the process. */
  limit?: Limit | undefined;
  /** In US dollars per million tokens. The default comes from a table of hosted models. */
  prices?: Prices | undefined;
  /** How many tokens a prompt and its reply may have together. The default is what the server or a table says. */
  contextTokens?: number | undefined;
  /** The wire format. The default is "chat", except for OpenAI's newest models. */
  api?: "chat" | "responses" | undefined;
  /** How often a request is sent again after a failure that may pass. The default is 3. */
  maxRetries?: number | undefined;
  /** The first wait before a retry, which then doubles. The default is 500. */
  retryDelayMs?: number | undefined;
  /** The longest wait before a retry, whatever Retry-After asks for. The default is 60,000. */
  maxRetryDelayMs?: number | undefined;
  /** How long the server may send nothing. The default is 240,000. */
  idleTimeoutMs?: number | undefined;
  fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
}

/** A local model has no server to reach, and no failure that passes. An AI SDK model has its own address and key. */
export const LOCAL_OPTIONS = ["settings", "schemaMode", "limit", "prices", "contextTokens"] as const;
export const RETRY_OPTIONS = ["maxRetries", "retryDelayMs", "maxRetryDelayMs", "idleTimeoutMs"] as const;
export const AI_SDK_OPTIONS = [...LOCAL_OPTIONS, ...RETRY_OPTIONS] as const;
export type LocalOptions = Pick<ModelOptions, (typeof LOCAL_OPTIONS)[number]>;
export type AiSdkOptions = Pick<ModelOptions, (typeof AI_SDK_OPTIONS)[number]>;

const aboveZero = rule("a number above 0", (value) => typeof value === "number" && value > 0);
const isHeaderValue = (value: unknown) => typeof value === "string" && /^[ -~]*$/.test(value);

export const MODEL_RULES: Record<keyof ModelOptions, Rule> = {
  baseUrl: is.text,
  name: is.label,
  apiKey: is.text,
  headers: rule(
    "an object of one-line ASCII strings",
    (all) => isFields(all) && Object.values(all).every(isHeaderValue),
  ),
  settings: is.object,
  limit: is.object,
  prices: is.object,
  schemaMode: is.oneOf(...SCHEMA_MODES),
  contextTokens: is.positiveInteger,
  api: is.oneOf("chat", "responses"),
  maxRetries: is.count,
  retryDelayMs: is.delay,
  maxRetryDelayMs: is.delay,
  idleTimeoutMs: is.timeout,
  fetch: is.function,
};

/** `names` are the options that this kind of model takes. */
export function checkModelOptions(where: string, options: ModelOptions, names?: readonly string[]): void {
  if (names) checkOptions(where, options, names);
  checkRules(where, options, MODEL_RULES);
  checkSettings(options.settings);
  if (options.prices) checkPrices(`the prices of ${where}`, options.prices);
  const limits = { requestsPerMinute: aboveZero, tokensPerMinute: aboveZero, concurrent: is.limit };
  checkRules(`the limit of ${where}`, options.limit, limits);
}
