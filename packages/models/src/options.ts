import { checkOptions, LONGEST_TIMER } from "@loopwright/base";
import { z } from "zod";
import type { Limit } from "./limits/limiter.ts";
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
  /** How many tokens a prompt and its reply may have together. A local model's default is 8,192, or all that it has. */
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

/** An AI SDK model has its own address, key and `fetch`. */
const AI_SDK_OPTIONS = [
  "settings",
  "schemaMode",
  "limit",
  "prices",
  "maxRetries",
  "retryDelayMs",
  "maxRetryDelayMs",
  "idleTimeoutMs",
] as const;
export type AiSdkOptions = Pick<ModelOptions, (typeof AI_SDK_OPTIONS)[number]>;

/** A local model has no server to reach, and no failure that passes. */
const LOCAL_OPTIONS = ["settings", "schemaMode", "limit", "prices", "contextTokens"] as const;
export type LocalOptions = Pick<ModelOptions, (typeof LOCAL_OPTIONS)[number]>;

export const IDLE_TIMEOUT_MS = 240_000;

const text = z.string("must be text").min(1, "must not be empty");
const millisecondsFrom = (least: number) =>
  z.number(`must be milliseconds, from ${least} to ${LONGEST_TIMER}`).min(least).max(LONGEST_TIMER);

const Options = z
  .object({
    baseUrl: text,
    name: text,
    apiKey: z.string("must be text"),
    headers: z.record(
      z.string(),
      z.string("must be one line of ASCII text").regex(/^[ -~]*$/),
      "must be an object of names and values",
    ),
    settings: z.unknown(),
    limit: z.unknown(),
    prices: z.unknown(),
    schemaMode: z.enum(SCHEMA_MODES, `must be one of ${SCHEMA_MODES.join(", ")}`),
    contextTokens: z.int("must be a whole number from 2").min(2),
    api: z.enum(["chat", "responses"], "must be chat or responses"),
    maxRetries: z.int("must be a whole number from 0").min(0),
    retryDelayMs: millisecondsFrom(0),
    maxRetryDelayMs: millisecondsFrom(0),
    idleTimeoutMs: millisecondsFrom(1),
    fetch: z.custom((value) => typeof value === "function", "must be a function"),
  } satisfies Record<keyof ModelOptions, unknown>)
  .partial();

export function checkModelOptions(options: ModelOptions): void {
  checkOptions("model()", options, Object.keys(Options.shape));
  const issue = Options.safeParse(options).error?.issues[0];
  if (issue) throw new TypeError(`model(): ${issue.path.join(".")} ${issue.message}.`);
  checkSettings(options.settings);
  checkLimitAndPrices("model()", options);
}

export function checkAiSdkOptions(options: AiSdkOptions): void {
  checkOptions("model() of an AI SDK model", options, AI_SDK_OPTIONS);
  checkModelOptions(options);
}

export function checkLocalOptions(options: LocalOptions): void {
  checkOptions("model() of a local model", options, LOCAL_OPTIONS);
  checkModelOptions(options);
}

export function checkLimitAndPrices(where: string, { limit, prices }: Pick<ModelOptions, "limit" | "prices">): void {
  if (prices !== undefined) checkPrices(`${where}: prices`, prices);
  checkOptions(`${where}: limit`, limit, ["requestsPerMinute", "tokensPerMinute", "concurrent"]);
  for (const [name, value] of Object.entries(limit ?? {})) {
    const whole = name === "concurrent";
    if (value === undefined || (typeof value === "number" && value > 0 && (!whole || Math.floor(value) === value)))
      continue;
    throw new TypeError(
      `${where}: limit.${name} must be a ${whole ? "whole " : ""}number above 0, but it is ${JSON.stringify(value)}.`,
    );
  }
}
