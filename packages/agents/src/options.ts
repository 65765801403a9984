// An agent's options: their checks, their defaults, and which of a call's overrides can be stored with its run.
import { checkOptions, show } from "@loopwright/base";
import { checkSettings } from "@loopwright/models";
import { type AnySchema, isSchema } from "@loopwright/nodes";
import type { AgentOptions, Overrides, StoredOverrides } from "./types.ts";

export type Options = Overrides & { schema?: AnySchema | undefined };

type Rule = readonly [wanted: string, test: (value: unknown) => boolean];

const isA =
  (...types: string[]) =>
  (value: unknown) =>
    value !== null && types.includes(typeof value);

const LIMIT: Rule = ["a whole number from 1", (n) => n === Infinity || (Number.isInteger(n) && Number(n) >= 1)];
const RULES: Record<keyof Options, Rule> = {
  model: ['a model, or a name such as "openai/gpt-4o"', isA("function", "string", "object")],
  settings: ["an object", (value) => typeof value === "object"],
  system: ["text, or a function that gives it", isA("string", "function")],
  tools: ["a list of tools, or an object of tools by name", isA("object")],
  capabilities: ["a list of capabilities", Array.isArray],
  approve: ["a function", isA("function")],
  schema: ["a zod 4 schema, or another Standard Schema", isSchema],
  maxSteps: LIMIT,
  concurrency: LIMIT,
  window: LIMIT,
  summarize: ["true or false", isA("boolean")],
  maxResultChars: LIMIT,
};

/** The options of `agent()` that no call can override. */
const FIXED_RULES = {
  name: ["text", isA("string")],
  description: ["text", isA("string")],
  guard: ["a function", isA("function")],
  handoffs: [
    "a list of agents, or a function that gives one",
    (value) => Array.isArray(value) || isA("function")(value),
  ],
} satisfies { [Name in keyof AgentOptions]: Rule };

export const FIXED_OPTIONS = Object.keys(FIXED_RULES);

// The engine's options, which are passed on to it.
const STEP_OPTIONS = ["deps", "signal", "budget", "onEvent", "onQuestion", "clock", "recoverable"];
export const START_OPTIONS = [...STEP_OPTIONS, "user", "labels"];
export const RESUME_OPTIONS = [...STEP_OPTIONS, "answer", "answers", "takeOver"];

function check(where: string, name: string, value: unknown, [wanted, test]: Rule): void {
  if (test(value)) return;
  const found = typeof value === "object" && value ? "an object" : typeof value === "string" ? show(value) : value;
  throw new TypeError(`${where}: "${name}" must be ${wanted}, but it is ${found}.`);
}

export function checkFixedOptions(given: object): void {
  for (const [name, value] of Object.entries(given)) {
    check("agent()", name, value, FIXED_RULES[name as keyof typeof FIXED_RULES]);
  }
}

/** Checks `given`, and separates the agent's own options from the `others` that this call takes. */
export function split<Given extends Options>(
  where: string,
  given: Given | undefined,
  others: readonly string[],
): [own: Options, rest: Omit<Given, keyof Options>] {
  checkOptions(where, given, [...Object.keys(RULES), ...others]);
  const entries = Object.entries(given ?? {}).filter(([, value]) => value !== undefined);
  const own = entries.filter(([name]) => Object.hasOwn(RULES, name));
  for (const [name, value] of own) check(where, name, value, RULES[name as keyof Options]);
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
  if (name === "system") return typeof value === "string";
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
