// What a string means where the schema wants something else.
import { exactNumber, isNumeral } from "@loopwright/base";
import { parseValue } from "./parse.ts";

/** A number such as 1.250 is not read, since its dot may mark decimals or thousands. */
const GROUPED = /^-?[1-9]\d{0,2}\.\d{3}$/;

/** The number, boolean, list or object that the whole of a string spells, if any. Its values are added to `tally`. */
export function decodeString(value: string, tally: { values: number }): { value: unknown; as: string } | undefined {
  const text = value.trim();
  if (isNumeral(text)) {
    const number = GROUPED.test(text) ? undefined : exactNumber(text);
    return number === undefined ? undefined : { value: number, as: "a number" };
  }
  if (/^(?:true|false)$/i.test(text)) return { value: text.toLowerCase() === "true", as: "a boolean" };
  if (text[0] !== "[" && text[0] !== "{") return undefined;
  const parsed = parseValue(text, 0, tally.values);
  tally.values = parsed.values;
  if (parsed.outcome !== "whole" || parsed.end < text.length || parsed.problems.length > 0) return undefined;
  return { value: parsed.value, as: "the JSON that it holds" };
}

/** The options that differ from a string only in case or in the space around it. */
export function optionsLike(value: string, options: readonly unknown[]): unknown[] {
  const folded = value.trim().toLowerCase();
  return options.filter((option) => typeof option === "string" && option.toLowerCase() === folded);
}
