import { checkRules, is } from "@loopwright/base";
import type { Settings } from "./types.ts";

export function checkSettings(settings: Settings | undefined): void {
  const rules = {
    temperature: is.fromZero,
    maxTokens: is.positiveInteger,
    reasoningEffort: is.label,
    extra: is.object,
  };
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
