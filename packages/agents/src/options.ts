// An agent's options: their checks, their defaults, and which of a call's overrides can be stored with its run.
import { checkRules, is, type Rule, rule } from "@loopwright/base";
import { checkSettings } from "@loopwright/models";
import { type AnySchema, isSchema } from "@loopwright/nodes";
import type { Check, Overrides, StoredOverrides } from "./types.ts";

export type Options = Overrides & { schema?: AnySchema | undefined; check?: Check<never> | undefined };

const ofType = (wanted: string, ...types: string[]) =>
  rule(wanted, (value) => value !== null && types.includes(typeof value));

const RULES: Record<keyof Options, Rule> = {
  model: ofType('a model, or a name such as "openai/gpt-4o"', "function", "string", "object"),
  settings: is.object,
  system: ofType("text, or a function that gives it", "string", "function"),
  tools: ofType("a list of tools, or an object of tools by name", "object"),
  capabilities: rule("a list of capabilities", Array.isArray),
  approve: is.function,
  check: is.function,
  schema: rule("a zod 4 schema, or another Standard Schema", isSchema),
  maxSteps: is.limit,
  concurrency: is.limit,
  window: is.limit,
  summarize: is.flag,
  maxResultChars: is.limit,
};

/** The options of `agent()` that no call can override. */
export const FIXED_RULES = {
  name: is.text,
  description: is.text,
  guard: is.function,
  handoffs: rule("a list of agents, or a function that gives one", (v) => Array.isArray(v) || is.function.test(v)),
};

/** Rules for options that are only passed on. Whatever takes them checks their values. */
export const passedOn = (...names: string[]) => Object.fromEntries(names.map((name) => [name, is.anything]));

const STEP_RULES = passedOn("deps", "signal", "budget", "onEvent", "onQuestion", "clock", "recoverable");
export const START_RULES = { ...STEP_RULES, ...passedOn("user", "labels") };
export const RESUME_RULES = { ...STEP_RULES, ...passedOn("answer", "answers", "takeOver") };

/** Checks `given`, and separates the agent's own options from the `others` that this call takes. */
export function split<Given extends Options>(
  where: string,
  given: Given | undefined,
  others: Record<string, Rule>,
): [own: Options, rest: Omit<Given, keyof Options>] {
  checkRules(where, given, { ...RULES, ...others });
  checkSettings(given?.settings);
  const entries = Object.entries(given ?? {}).filter(([, value]) => value !== undefined);
  const own = entries.filter(([name]) => Object.hasOwn(RULES, name));
  const rest = entries.filter(([name]) => !Object.hasOwn(RULES, name));
  return [Object.fromEntries(own), Object.fromEntries(rest) as Omit<Given, keyof Options>];
}

/** Later layers win. `settings` are merged, and anything else is replaced. */
export function merge(...layers: (Options | undefined)[]): Options {
  const settings = layers.flatMap((layer) => Object.entries(layer?.settings ?? {})).filter(([, v]) => v !== undefined);
  return Object.assign({}, ...layers, settings.length > 0 && { settings: Object.fromEntries(settings) });
}

export function withDefaults(options: Options) {
  const { maxSteps = 10, concurrency = 8, window = Infinity, maxResultChars = 50_000 } = options;
  return { ...options, maxSteps, concurrency, window, maxResultChars };
}

export type Config = ReturnType<typeof withDefaults>;

/** Code cannot be stored. Nor is a model's URL, which may hold a key. */
function isStorable([name, value]: [string, unknown]): boolean {
  if (name === "model") return typeof value === "string" && !value.includes("://");
  if (name === "system") return typeof value === "string";
  return !["tools", "capabilities", "approve", "schema", "check"].includes(name);
}

export function storedOverrides(overrides: Options): StoredOverrides | undefined {
  const entries = Object.entries(overrides).filter(isStorable);
  if (entries.length === 0) return undefined;
  return Object.fromEntries(entries.map(([name, v]) => [name, v === Infinity ? Number.MAX_SAFE_INTEGER : v]));
}

/** The names of the overrides that a resume must be given again. */
export function unstoredOverrides(overrides: Options): string[] {
  return Object.entries(overrides)
    .filter((entry) => !isStorable(entry))
    .map(([name]) => name)
    .sort();
}
