// An agent's options: their checks, their defaults, and which of a call's overrides can travel with its run.
import { checkOptions, type Schema } from "loopwright";
import { checkSettings } from "../../../models/src/settings.ts";
import type { Message } from "../../../models/src/types.ts";
import { show } from "../output/reader/values.ts";
import type { Overrides, StoredOverrides } from "./types.ts";

export type Options = Overrides & { schema?: Schema | undefined };

type Rule = readonly [wanted: string, test: (value: unknown) => boolean];

const LIMIT: Rule = ["a whole number from 1", (n) => n === Infinity || (Number.isInteger(n) && Number(n) >= 1)];
const RULES: Record<keyof Options, Rule> = {
  model: ['a function, or a name such as "openai/gpt-4o"', (value) => ["function", "string"].includes(typeof value)],
  settings: ["an object", (value) => typeof value === "object"],
  system: ["text", (value) => typeof value === "string"],
  tools: ["a list of tools", Array.isArray],
  capabilities: ["a list of capabilities", Array.isArray],
  approve: ["a function", (value) => typeof value === "function"],
  schema: ["a zod 4 schema", (value) => typeof value === "object" && value !== null && "_zod" in value],
  maxSteps: LIMIT,
  concurrency: LIMIT,
  window: LIMIT,
  summarize: ["true or false", (value) => typeof value === "boolean"],
  maxResultChars: LIMIT,
};

export const STEP_OPTIONS = ["deps", "signal", "budget", "onEvent", "onQuestion"];
export const ANSWER_OPTIONS = ["answer", "answers", "takeOver"];

/** Checks `given`, and parts the agent's own options from the `others` that this call takes. */
export function split<Given extends Options>(
  where: string,
  given: Given | undefined,
  others: readonly string[],
): [own: Options, rest: Omit<Given, keyof Options>] {
  checkOptions(where, given, [...Object.keys(RULES), ...others]);
  const entries = Object.entries(given ?? {}).filter(([, value]) => value !== undefined);
  const own = entries.filter(([name]) => Object.hasOwn(RULES, name));
  for (const [name, value] of own) {
    const [wanted, test] = RULES[name as keyof Options];
    if (test(value)) continue;
    const found = typeof value === "object" && value ? "an object" : typeof value === "string" ? show(value) : value;
    throw new TypeError(`${where}: "${name}" must be ${wanted}, but it is ${found}.`);
  }
  checkSettings(given?.settings);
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
  return !["tools", "capabilities", "approve", "schema"].includes(name);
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

export function toMessages(where: string, prompt: unknown): readonly Message[] {
  if (typeof prompt === "string" && prompt.trim() !== "") return [{ role: "user", content: prompt }];
  if (Array.isArray(prompt) && prompt.length > 0) return prompt;
  const wanted = 'text, or a list of messages such as [{ role: "user", content: "Hello" }]';
  throw new TypeError(`${where}: the prompt must be ${wanted}, but it is ${show(prompt)}.`);
}
