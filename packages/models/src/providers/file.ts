// Reads providers.json: the user's own providers, and their changes to the built-in ones.
import { existsSync, readFileSync, statSync } from "node:fs";
import { checkRules, is, isFields, type Rule, requireOption } from "@loopwright/base";
import { checkModelOptions, MODEL_RULES, type ModelOptions } from "../options.ts";
import { toBaseUrl } from "./url.ts";

const MAX_FILE_BYTES = 1024 * 1024;

export type LimitAndPrices = Readonly<Pick<ModelOptions, "limit" | "prices">>;

type ProviderEntry = LimitAndPrices &
  Partial<Record<"base-url" | "api-key-env" | "default-model", string>> &
  Partial<
    Record<"default-temp" | "max-tokens" | "max-iterations" | "history-window" | "max-observation-chars", number>
  > & {
    "schema-mode"?: ModelOptions["schemaMode"];
    api?: ModelOptions["api"];
    models?: Record<string, LimitAndPrices>;
  };

const RULES: Record<keyof ProviderEntry | "mode", Rule> = {
  "base-url": is.text,
  "api-key-env": is.text,
  "default-model": is.label,
  "default-temp": is.fromZero,
  "max-tokens": is.positiveInteger,
  "max-iterations": is.positiveInteger,
  "history-window": is.positiveInteger,
  "max-observation-chars": is.positiveInteger,
  "schema-mode": MODEL_RULES.schemaMode,
  api: MODEL_RULES.api,
  limit: is.object,
  prices: is.object,
  models: is.object,
  // aJent's files have it. It has no effect here.
  mode: is.anything,
};

/** The entries of the file that LOOPWRIGHT_PROVIDERS names, else of ./providers.json if there is one. */
export function readProvidersFile(): { path: string; entries: Map<string, ProviderEntry> } {
  const named = process.env.LOOPWRIGHT_PROVIDERS?.trim();
  const path = named || "providers.json";
  const entries = new Map<string, ProviderEntry>();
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

function readProvider(id: string, fields: unknown, where: string): ProviderEntry {
  if (!/^[^\s/]+$/.test(id)) throw new TypeError(`${where}: an id must have no "/" or space, as it starts "id/model".`);
  if (!isFields(fields)) throw new TypeError(`${where} must be an object, such as { "base-url": "https://…" }.`);
  const given = Object.entries(fields).filter(([, value]) => value !== null);
  const entry: ProviderEntry = Object.fromEntries(
    given.map(([name, value]) => [name, typeof value === "string" ? value.trim() : value]),
  );
  checkRules(where, entry, RULES);
  const { limit, prices, models = {}, "base-url": baseUrl, "api-key-env": variable = "KEY" } = entry;
  // This check does not quote the value, which may be a key.
  requireOption(/^[A-Za-z_]\w*$/.test(variable), where, "api-key-env", "the name of a variable, not the key itself");
  checkModelOptions(where, { limit, prices });
  for (const [name, own] of Object.entries(models))
    checkModelOptions(`${where}, model "${name}"`, own, ["limit", "prices"]);
  return baseUrl === undefined ? entry : { ...entry, "base-url": toBaseUrl(baseUrl, `${where}: "base-url"`) };
}
