// What a form holds while it is being filled in. It is plain JSON, so it can be kept over a reload.
import { isObject, type Json, valueAt } from "@loopwright/base";
import type { Path } from "../../views.ts";
import { type Field, type FieldOf, indexOf, itemField, valueLabel } from "./fields.ts";

/** A form starts as `{ value: suggestion }`. The other keys appear where a person changes something. */
export interface Draft {
  /** As it was suggested, or chosen from a list. */
  value?: Json | undefined;
  /** As it was typed. It is read when the form is sent. */
  text?: string;
  /** Which alternative of a union was chosen. */
  option?: number | undefined;
  members?: Record<string, Draft>;
  items?: Item[];
}

/** `from` is its index in the suggested list. An item that was added has none. */
type Item = Draft & { from?: number | undefined };

export function memberOf({ members = {}, value }: Draft, name: string): Draft {
  return (Object.hasOwn(members, name) && members[name]) || { value: valueAt(value, [name]) };
}

export const withMember = (draft: Draft, name: string, member: Draft): Draft => ({
  ...draft,
  members: { ...draft.members, [name]: member },
});

const itemsIn = ({ items, value }: Draft): Item[] =>
  items ?? (Array.isArray(value) ? value.map((item, from) => ({ value: item, from })) : []);

/** A tuple always has its first items. */
export function itemsOf(field: FieldOf<"list">, draft: Draft): Item[] {
  const items = itemsIn(draft);
  return [...items, ...field.first.slice(items.length).map(() => ({}))];
}

export function withItem(field: FieldOf<"list">, draft: Draft, index: number, item: Draft): Draft {
  return { items: itemsOf(field, draft).map((old, at) => (at === index ? { ...item, from: old.from } : old)) };
}

export function draftAt(draft: Draft, path: Path): Draft {
  return path.reduce<Draft>(
    (outer, key) => (typeof key === "number" ? itemsIn(outer)[key] : undefined) ?? memberOf(outer, String(key)),
    draft,
  );
}

/** The index of the chosen alternative, or -1. */
export const optionOf = (field: FieldOf<"union">, draft: Draft) => draft.option ?? indexOf(field, draft.value);

/** Nothing was suggested, chosen or typed here. A suggested null shows as an empty field, so it is blank too. */
export function isBlank(draft: Draft): boolean {
  const { value, text, option, members, items } = draft;
  if (option !== undefined || items) return false;
  if (text !== undefined) return text.trim() === "";
  if (!members) return value === undefined || value === null;
  return Object.keys({ ...(isObject(value) && value), ...members }).every((name) => isBlank(memberOf(draft, name)));
}

/** The draft with this text in the field at `path`, as if it had been typed. A choice takes the text of one of its values. */
export function fill(field: Field, draft: Draft, path: Path, text: string): Draft {
  const [key, ...rest] = path;
  if (field.kind === "union") {
    const option = optionOf(field, draft);
    const chosen = field.options[option];
    return chosen ? { ...fill(chosen, draft, path, text), option } : draft;
  }
  if (field.kind === "object") {
    const member = field.members.find(({ name }) => name === key);
    return member
      ? withMember(draft, member.name, fill(member.field, memberOf(draft, member.name), rest, text))
      : draft;
  }
  if (field.kind === "list") {
    const index = Number(key);
    const item = itemsOf(field, draft)[index];
    return item ? withItem(field, draft, index, fill(itemField(field, index), item, rest, text)) : draft;
  }
  if (field.kind !== "choice") return { text };
  const value = field.values.find((each) => valueLabel(each).toLowerCase() === text.trim().toLowerCase());
  return value === undefined ? draft : { value };
}

/** Where the field at `path` stood in the suggestion, before items were added or removed. Undefined in an added item. */
export function suggestedPath(draft: Draft, path: Path): Path | undefined {
  const [key, ...rest] = path;
  if (key === undefined) return [];
  const inner = typeof key === "number" ? itemsIn(draft)[key] : { ...memberOf(draft, key), from: key };
  const tail = inner && suggestedPath(inner, rest);
  return tail && inner.from !== undefined ? [inner.from, ...tail] : undefined;
}
