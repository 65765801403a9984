// Reads providers.json: the user's own providers, and their changes to the built-in ones.
import { existsSync, readFileSync, statSync } from "node:fs";
import { checkOptions, isFields } from "@loopwright/base";
import { z } from "zod";
import type { Limit } from "../limits/limiter.ts";
import { checkLimitAndPrices } from "../options.ts";
import type { Prices } from "../usage.ts";
import { SCHEMA_MODES } from "./builtin.ts";
import { toBaseUrl } from "./url.ts";

const MAX_FILE_BYTES = 1024 * 1024;

const text = z.string("must be text").trim().min(1, "must not be empty");
const count = z.int("must be a whole number from 1, without quotes").min(1);

// checkLimitAndPrices checks these, with the messages that model() gives.
const limitAndPrices = { limit: z.custom<Limit>(), prices: z.custom<Prices>() };
const ModelEntry = z.looseObject(limitAndPrices, "must be an object with a limit or prices").partial();

const Entry = z
  .object({
    "base-url": text,
    "api-key-env": text.regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable, not the key itself"),
    "default-model": text,
    "default-temp": z.number("must be a number from 0, without quotes").min(0),
    "max-tokens": count,
    "max-iterations": count,
    "history-window": count,
    "max-observation-chars": count,
    "schema-mode": z.enum(SCHEMA_MODES, `must be one of ${SCHEMA_MODES.join(", ")}`),
    api: z.enum(["chat", "responses"], "must be chat or responses"),
    ...limitAndPrices,
    models: z.record(z.string(), ModelEntry, "must be an object of models by name"),
    // aJent's files have it. It has no effect here.
    mode: z.unknown(),
  })
  .partial();

export type Entry = z.infer<typeof Entry>;

/** The entries of the file that LOOPWRIGHT_PROVIDERS names, else of ./providers.json if there is one. */
export function readProvidersFile(): { path: string; entries: Map<string, Entry> } {
  const named = process.env.LOOPWRIGHT_PROVIDERS?.trim();
  const path = named || "providers.json";
  const entries = new Map<string, Entry>();
  if (!named && !existsSync(path)) return { path, entries };

  const json = readJson(path);
  if (!isFields(json)) {
    throw new TypeError(`${path} must be an object of providers, such as { "mine": { "base-url": "https://…" } }.`);
  }
  for (const [id, fields] of Object.entries(json))
    entries.set(id, readProvider(id, fields, `${path}, provider "${id}"`));
  return { path, entries };
}

function readJson(path: string): unknown {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new TypeError(`There is no providers file at ${path}. Check LOOPWRIGHT_PROVIDERS.`);
  if (stats.size > MAX_FILE_BYTES) throw new TypeError(`${path} is over the limit of 1 MiB for a providers file.`);
  const source = new TextDecoder().decode(readFileSync(path));
  if (source.trim() === "") throw new TypeError(`${path} is empty. Put an object of providers in it, or delete it.`);
  try {
    return JSON.parse(source);
  } catch (error) {
    const { message } = error as Error;
    const position = /at position (\d+)/.exec(message)?.[1];
    const line = position ? ` on line ${source.slice(0, Number(position)).split("\n").length}` : "";
    throw new TypeError(
      `${path} is not valid JSON${line}: ${message}. Save it as UTF-8, with straight double quotes and no comments or trailing commas.`,
    );
  }
}

function readProvider(id: string, fields: unknown, where: string): Entry {
  if (!/^[^\s/]+$/.test(id)) throw new TypeError(`${where}: an id must have no "/" or space, as it starts "id/model".`);
  if (!isFields(fields)) throw new TypeError(`${where} must be an object, such as { "base-url": "https://…" }.`);
  checkOptions(where, fields, Object.keys(Entry.shape));
  const parsed = Entry.safeParse(Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null)));
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) => `"${path.join(".")}" ${message}`);
    throw new TypeError(`${where}: ${problems.join("; ")}.`);
  }
  checkLimitAndPrices(where, parsed.data);
  for (const [name, own] of Object.entries(parsed.data.models ?? {})) {
    checkOptions(`${where}, model "${name}"`, own, Object.keys(limitAndPrices));
    checkLimitAndPrices(`${where}, model "${name}"`, own);
  }
  const baseUrl = parsed.data["base-url"];
  return baseUrl ? { ...parsed.data, "base-url": toBaseUrl(baseUrl, `${where}: "base-url"`) } : parsed.data;
}
