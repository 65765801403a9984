import type { Settings } from "../types.ts";
import { BUILT_IN, type SchemaMode } from "./builtin.ts";
import { type LimitAndPrices, readProvidersFile } from "./file.ts";
import { sameService, toBaseUrl } from "./url.ts";

export interface ProviderInfo extends LimitAndPrices {
  readonly id: string;
  readonly baseUrl: string;
  /** The environment variable that holds its key. */
  readonly keyEnv: string | undefined;
  readonly defaultModel: string | undefined;
  readonly settings: Settings;
  readonly schemaMode: SchemaMode | undefined;
  readonly api: "chat" | "responses" | undefined;
  /** A limit or prices for single models, in place of the provider's. */
  readonly models?: Readonly<Record<string, LimitAndPrices>> | undefined;
  /** Defaults for an agent's options. Only those that are configured are present. */
  readonly agent: { readonly maxSteps?: number; readonly window?: number; readonly maxResultChars?: number };
}

/** The server that OPENAI_API_KEY and OpenAI's other variables are meant for. */
export function openAiBaseUrl(): string {
  return toBaseUrl(process.env.OPENAI_BASE_URL?.trim() || "https://api.openai.com", "OPENAI_BASE_URL");
}

/**
 * The built-in providers, with providers.json merged over them field by field.
 * @example
 * ```ts
 * import { providers } from "loopwright/nodes";
 * for (const { id, baseUrl, keyEnv } of providers()) console.log(id, baseUrl, keyEnv);
 * ```
 */
export function providers(): ProviderInfo[] {
  const { path, entries } = readProvidersFile();
  return [...new Set([...Object.keys(BUILT_IN), ...entries.keys()])].map((id) => {
    const builtIn = Object.hasOwn(BUILT_IN, id) ? BUILT_IN[id] : undefined;
    const entry = entries.get(id) ?? {};
    const home = id === "openai" ? openAiBaseUrl() : builtIn?.baseUrl;
    const baseUrl = entry["base-url"] ?? home;
    if (!baseUrl) {
      throw new TypeError(
        `${path}, provider "${id}" needs a "base-url", as it is not built in (${Object.keys(BUILT_IN).join(", ")}).`,
      );
    }
    const agent = Object.entries({
      maxSteps: entry["max-iterations"],
      window: entry["history-window"],
      maxResultChars: entry["max-observation-chars"],
    });
    return {
      id,
      baseUrl,
      // A provider that is moved to another host leaves its key behind, unless the file names it again.
      keyEnv: entry["api-key-env"] ?? (home && sameService(home, baseUrl) ? builtIn?.keyEnv : undefined),
      defaultModel: entry["default-model"],
      settings: { temperature: entry["default-temp"], maxTokens: entry["max-tokens"] },
      schemaMode: entry["schema-mode"],
      api: entry.api,
      limit: entry.limit,
      prices: entry.prices,
      models: entry.models,
      agent: Object.fromEntries(agent.filter(([, value]) => value !== undefined)),
    };
  });
}
