import { checkOptions, isFields } from "@loopwright/base";
import type { Settings } from "./types.ts";

const RULES: Record<keyof Settings, [expected: string, test: (value: unknown) => boolean]> = {
  temperature: ["a number from 0", (value) => Number.isFinite(value) && (value as number) >= 0],
  maxTokens: ["a whole number from 1", (value) => Number.isInteger(value) && (value as number) >= 1],
  reasoningEffort: ['a word such as "low"', (value) => typeof value === "string" && value !== ""],
  extra: ["an object", isFields],
};

export function checkSettings(settings: Settings | undefined): void {
  if (settings === undefined) return;
  checkOptions("settings", settings, Object.keys(RULES));
  for (const [name, [expected, test]] of Object.entries(RULES)) {
    const value = settings[name as keyof Settings];
    if (value !== undefined && !test(value)) {
      throw new TypeError(`settings.${name} must be ${expected}, but it is ${JSON.stringify(value)}.`);
    }
  }
}

/** Later settings win, field by field. */
export function mergeSettings(...layers: (Settings | undefined)[]): Settings {
  return {
    temperature: layers.findLast((layer) => layer?.temperature !== undefined)?.temperature,
    maxTokens: layers.findLast((layer) => layer?.maxTokens !== undefined)?.maxTokens,
    reasoningEffort: layers.findLast((layer) => layer?.reasoningEffort !== undefined)?.reasoningEffort,
    extra: Object.assign({}, ...layers.map((layer) => layer?.extra)),
  };
}
