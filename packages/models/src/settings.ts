import { checkRules, is, rule } from "@loopwright/base";
import type { Settings } from "./types.ts";

export const fromZero = rule("a number from 0", (value) => Number.isFinite(value) && Number(value) >= 0);

export function checkSettings(settings: Settings | undefined): void {
  const rules = { temperature: fromZero, maxTokens: is.positiveInteger, reasoningEffort: is.label, extra: is.object };
  checkRules("settings", settings, rules);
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
