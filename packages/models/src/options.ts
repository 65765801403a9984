import { checkOptions } from "loopwright";
import { z } from "zod";
import { SCHEMA_MODES, type SchemaMode } from "./providers/builtin.ts";
import { checkSettings } from "./settings.ts";
import type { Settings } from "./types.ts";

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
  /** The wire format. The default is "chat", but for OpenAI's newest models. */
  api?: "chat" | "responses" | undefined;
  /** How often a call that failed in passing is sent again. The default is 3. */
  maxRetries?: number | undefined;
  /** The first wait before a retry, which then doubles. The default is 500. */
  retryDelayMs?: number | undefined;
  /** The longest wait before a retry, whatever Retry-After asks for. The default is 60,000. */
  maxRetryDelayMs?: number | undefined;
  /** How long the server may send nothing. The default is 240,000. */
  idleTimeoutMs?: number | undefined;
  fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
}

/** Past this, a timer fires at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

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
    schemaMode: z.enum(SCHEMA_MODES, `must be one of ${SCHEMA_MODES.join(", ")}`),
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
}
