// Turns a model's name and options into the server that requests go to, and the key that may go with them.
import { fingerprint, hidePasswords, nearestName, redact } from "@loopwright/base";
import { ModelError } from "../error.ts";
import type { ModelDescription } from "../info.ts";
import type { ModelOptions } from "../options.ts";
import { mergeSettings } from "../settings.ts";
import { AZURE, BUILT_IN, modesFrom, type Quirks, type SchemaMode, UNLISTED } from "./builtin.ts";
import { openAiBaseUrl, type ProviderInfo, providers } from "./list.ts";
import { noteSecrets } from "./secrets.ts";
import { isAzure, isLocal, sameService, toBaseUrl } from "./url.ts";

export interface Target extends Omit<ModelDescription, "loadEndpoint"> {
  /** The provider's id, or the host of a server that is not listed. */
  provider: string;
  name: string;
  baseUrl: string;
  keyEnv: string | undefined;
  quirks: Quirks;
  /** The schema modes to try, in order. The last is "prompt". */
  modes: readonly SchemaMode[];
  /** The wire format, if the user chose one. */
  api: "chat" | "responses" | undefined;
}

/** `spec` is "provider/name", a provider that has a default model, or "URL#name". */
export function toTarget(spec: string | undefined, options: ModelOptions): Target {
  const named = spec === undefined ? {} : readSpec(spec.trim());
  const { provider } = named;
  const address = options.baseUrl ?? named.url;
  const baseUrl = address === undefined ? provider?.baseUrl : toBaseUrl(address, "model(): baseUrl");
  const name = options.name ?? (named.name || provider?.defaultModel);
  if (!baseUrl) throw new TypeError('model() needs a name such as "openai/gpt-4o", or { baseUrl, name }.');
  if (!name) {
    throw new TypeError(
      provider
        ? `"${spec}" names no model. Write "${provider.id}/<model>", or give the provider a "default-model" in providers.json.`
        : 'A model at a URL needs its name: { baseUrl, name }, or "http://host:port/v1#name".',
    );
  }

  // A built-in provider has its quirks by whichever route it is reached.
  const builtIn = Object.entries(BUILT_IN);
  const [knownId, known] =
    builtIn.find(([id]) => id === provider?.id) ??
    builtIn.find(([, each]) => !isLocal(each.baseUrl) && sameService(each.baseUrl, baseUrl)) ??
    [];
  const quirks = known?.quirks ?? (isAzure(baseUrl) ? AZURE : UNLISTED);
  const id = provider?.id ?? knownId ?? new URL(baseUrl).host;
  const configured = { ...provider, ...new Map(Object.entries(provider?.models ?? {})).get(name) };
  const atUsualHost = known?.priceId !== undefined && sameService(known.baseUrl, baseUrl);
  const providerId = known?.priceId;
  // A query or a header may choose among several deployments at one address. A key is taken not to.
  const server = `${atUsualHost ? knownId : hidePasswords(baseUrl)}/${name}`;
  const routing = Object.entries(options.headers ?? {}).filter(
    ([header]) => !/^(authorization|(x-)?api-key)$/i.test(header),
  );
  return {
    id: `${id}/${name}`,
    provider: id,
    server,
    version: () => (routing.length > 0 ? `${server} ${fingerprint(Object.fromEntries(routing))}` : server),
    host: new URL(baseUrl).hostname,
    limits: [options.limit, configured.limit],
    prices: options.prices ?? configured.prices,
    // A server on this machine is in no table, so the table is not even loaded for it.
    priceLookup: providerId ? { name, providerId } : isLocal(baseUrl) ? undefined : { name, providerApiUrl: baseUrl },
    name,
    baseUrl,
    keyEnv: provider && sameService(provider.baseUrl, baseUrl) ? provider.keyEnv : undefined,
    quirks,
    modes: modesFrom(options.schemaMode ?? provider?.schemaMode, quirks.modes),
    api: options.api ?? provider?.api,
    settings: mergeSettings(provider?.settings, options.settings),
  };
}

function readSpec(spec: string): { provider?: ProviderInfo; url?: string; name?: string } {
  if (/^https?:\/\//i.test(spec)) {
    const [url, ...name] = spec.split("#");
    return { url, name: name.join("#") };
  }
  const [id = "", ...name] = spec.split("/");
  const all = providers();
  const provider = all.find((each) => each.id === id);
  if (provider) return { provider, name: name.join("/") };

  const ids = [...new Set([...all.map((each) => each.id), "local"])];
  const nearest = nearestName(id, ids, 2);
  const guess = nearest ? ` Did you mean "${redact([nearest, ...name].join("/"))}"?` : "";
  throw new TypeError(
    `The model "${redact(spec)}" does not start with a provider.${guess} Write "provider/model" with one of ${ids.join(", ")}, or add yours to providers.json.`,
  );
}

/** Read at each call, so that a workflow can be defined, drawn and replayed without a key. */
export function findKey(
  { provider, baseUrl, keyEnv }: Target,
  { apiKey: given, headers = {} }: ModelOptions,
): string | undefined {
  const refuse = (message: string) => new ModelError("provider_error", message, { reason: "auth" });
  const hosted = keyEnv !== undefined && !isLocal(baseUrl);
  const key = [given, keyEnv && process.env[keyEnv], hosted ? process.env.LOOPWRIGHT_API_KEY : undefined]
    .map((candidate) => candidate?.trim())
    .find(Boolean);
  if (hosted && !key) throw refuse(`There is no key for ${provider}. Set ${keyEnv} or LOOPWRIGHT_API_KEY.`);
  // The variable may have been set after the model was made, or providers.json may name OpenAI's own host.
  const forOpenAi = keyEnv === "OPENAI_API_KEY" && !given && sameService(baseUrl, "https://api.openai.com");
  if (forOpenAi && !sameService(baseUrl, openAiBaseUrl())) {
    const problem = `OPENAI_API_KEY is meant for OPENAI_BASE_URL, so it is not sent to ${new URL(baseUrl).host}.`;
    throw refuse(`${problem} Set that before model() is called, or give an apiKey.`);
  }
  // fetch would refuse it too, but with the key in its message.
  if (key && /[^ -~]/.test(key))
    throw refuse(`The key for ${provider} has a line break or a non-ASCII character in it.`);
  noteSecrets(provider, [["key", key], ...Object.entries(headers), ...new URL(baseUrl).searchParams]);
  return key;
}
