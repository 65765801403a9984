// Takes secrets out of errors, labels and model names, before any of them is stored or shown. State and the results of
// records never pass through here: they are stored exactly.
import { isFields } from "./fields.ts";
import { isSecretName, redactor } from "./secrets.ts";

const MOST_ADDED = 1000;

/** Secrets that were given in code, the latest last. */
const added = new Set<string>();

/** Has `redact` hide a secret that is not in the environment, such as an `apiKey` option. */
export function addSecret(secret: string): void {
  added.delete(secret);
  added.add(secret);
  // A server that makes a model for each of its users would otherwise keep their keys for ever.
  if (added.size > MOST_ADDED) added.delete(added.values().next().value as string);
}

const SECRET_PARAMETER =
  /([?&](?!sslkey)(?:[\w-]{0,40}(?:key|token|secret|password|passwd|signature|credential)|sig|auth)=)[^\s&#"']+/gi;

/** Hides what is a secret by its place: a URL's password, a key in a URL's query, and an HTTP credential. */
export function hidePasswords(text: string): string {
  return text
    .replace(/(:\/\/[^\s:/]{0,200}:)[^\s/]{1,1000}@/g, "$1***@")
    .replace(SECRET_PARAMETER, "$1***")
    .replace(/\b(Bearer|Basic) (?=[a-z]*[\d=_])[\w.~+/=-]{12,}/gi, "$1 ***");
}

/** `deps` may hold more secrets, under names such as `apiKey`. */
export function redact(text: string, deps?: object): string {
  const inDeps = Object.entries(deps ?? {}).filter(([, value]) => typeof value === "string");
  const hideKnown = redactor(globalThis.process?.env ?? {}, [...added], inDeps);
  return hideKnown(hidePasswords(text));
}

const KEPT_AS_THEY_ARE = ["name", "code"];

/**
 * Redacts an error and its causes in place, so that a node catches the same error that a replay will give it. What a
 * field points to is replaced by a copy and never changed, since it may be a client's own settings.
 */
export function redactError<T>(thrown: T, deps?: object): T {
  const seen = new Set<unknown>();

  function clean(value: unknown, key: string): unknown {
    if (typeof value === "string") return isSecretName(key) && value.length >= 6 ? "***" : redact(value, deps);
    if (typeof value !== "object" || value === null || seen.has(value)) return value;
    seen.add(value);
    const cleaned = value instanceof Error ? cleanError(value) : cleanData(value, key);
    seen.delete(value);
    return cleaned;
  }

  function cleanError(error: Error): Error {
    for (const key of new Set(["message", ...Object.getOwnPropertyNames(error)])) {
      const field = Object.getOwnPropertyDescriptor(error, key);
      // On an error from the store, each field that could not be stored is a hidden getter that throws.
      if (field?.get && !field.enumerable && key !== "stack") continue;
      if (KEPT_AS_THEY_ARE.includes(key) || (!field?.enumerable && !/^(message|stack|cause|errors|issues)$/.test(key)))
        continue;
      const before = Reflect.get(error, key);
      const value = clean(before, key);
      if (value !== before) Reflect.defineProperty(error, key, { value, writable: true, configurable: true });
    }
    return error;
  }

  /** Instances of other classes are left alone. They are never stored. */
  function cleanData(data: object, key: string): object {
    const isPlain = isFields(data) && [Object.prototype, null].includes(Object.getPrototypeOf(data));
    if (!isPlain && !Array.isArray(data)) return data;
    const entries = Object.entries(data).map(([name, value]) => [name, clean(value, isPlain ? name : key)] as const);
    if (entries.every(([name, value]) => Object.is(value, Reflect.get(data, name)))) return data;
    return isPlain ? Object.fromEntries(entries) : entries.map(([, value]) => value);
  }

  return clean(thrown, "") as T;
}
