// Turns a filled form into a value. The workflow's own schema then checks it.
import { exactNumber, type Issue, isObject, type Json, numeralsIn } from "@loopwright/base";
import type { Path } from "../../views.ts";
import { FormError } from "../requests.ts";
import { type Draft, isBlank, itemsOf, memberOf, optionOf } from "./draft.ts";
import { type Field, indexOf, itemField } from "./fields.ts";
import { readTyped } from "./typed.ts";

export const NEEDS_VALUE = "This needs a value.";

/**
 * What was not touched is given exactly as it was suggested. An empty field is absent if it is optional, and null if it
 * may be. Throws a `FormError` with an issue for each field that cannot be read.
 */
export function readDraft(root: Field, whole: Draft): Json {
  const issues: Issue[] = [];

  function read(field: Field, draft: Draft, path: Path, required: boolean): Json | undefined {
    const refuse = (message: string) => void issues.push({ path, message });
    if (field.kind === "fixed") return required ? field.value : draft.value;
    if (isBlank(draft)) {
      if (draft.value === null && takesNull(field)) return null;
      if (!required) return undefined;
      if (field.nullable) return null;
      if (field.kind !== "object" && field.kind !== "list") return refuse(NEEDS_VALUE);
    }
    if (field.kind === "list")
      return itemsOf(field, draft).map((item, at) => read(itemField(field, at), item, [...path, at], true) ?? null);
    if (field.kind === "object") {
      const members = field.members.map(({ name, field, required }) => [
        name,
        read(field, memberOf(draft, name), [...path, name], required),
      ]);
      // A suggestion may have keys that the schema does not name. They have no field, and are kept.
      const entries = new Map([...Object.entries(isObject(draft.value) ? draft.value : {}), ...members] as Entry[]);
      return Object.fromEntries([...entries].filter(([, value]) => value !== undefined)) as Json;
    }
    if (field.kind === "union") {
      const option = field.options[optionOf(field, draft)];
      return option ? read(option, { ...draft, option: undefined }, path, true) : refuse(NEEDS_VALUE);
    }
    if (draft.text === undefined || field.kind === "choice") return draft.value;
    if (field.kind === "text") return draft.text;
    if (field.kind !== "json") {
      const reading = readTyped(field.kind, draft.text, field.schema);
      return "refusal" in reading ? refuse(reading.refusal) : reading.value;
    }
    try {
      return parseJson(draft.text, "This");
    } catch (error) {
      return refuse((error as Error).message);
    }
  }

  const value = read(root, whole, [], true);
  if (issues.length) throw new FormError("Some fields cannot be read.", issues);
  return value as Json;
}

type Entry = [string, Json | undefined];

const takesNull = (field: Field) => field.nullable || field.kind === "json" || indexOf(field, null) >= 0;

export function parseJson(text: string, what: string): Json {
  let value: Json;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new FormError(`${what} is not valid JSON: ${(error as Error).message}`);
  }
  const rounded = numeralsIn(text).find((numeral) => exactNumber(numeral) === undefined);
  if (rounded)
    throw new FormError(`${what} holds ${rounded}, which would be rounded. Write up to 15 digits, or use text.`);
  return value;
}
