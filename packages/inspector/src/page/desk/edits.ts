// How a field of the form stands to the suggested answer, and to the source.

import { isEqual, type Json, valueAt } from "@loopwright/base";
import type { Item, Range } from "../../desk-views.ts";
import type { Path } from "../../views.ts";
import { type Draft, memberOf, suggestedPath } from "../form/draft.ts";
import type { Field } from "../form/fields.ts";
import { readDraft } from "../form/read-draft.ts";
import { samePath } from "../format.ts";
import { findAll } from "../values/find.ts";

function draftAt(draft: Draft, [key, ...rest]: Path): Draft {
  if (key === undefined) return draft;
  const item = typeof key === "number" ? draft.items?.[key] : undefined;
  return draftAt(item ?? memberOf(draft, String(key)), rest);
}

const textOf = (value: Json | undefined) => (typeof value === "object" || value === undefined ? "" : String(value));

/** What a field shows, and whether the reviewer has changed it from what was suggested. */
export function editAt({ suggestion }: Item, draft: Draft, path: Path) {
  const from = suggestedPath(draft, path);
  const was = from && valueAt(suggestion, from);
  const { text: typed, value, items, members } = draftAt(draft, path);
  const text = typed ?? textOf(value);
  const isChanged = !items && !members && suggestion !== undefined && from !== undefined && text !== textOf(was);
  return { from, was, text, isChanged };
}

/** Whether the form, as it stands, gives the suggested answer. */
export function isAsSuggested({ suggestion }: Item, field: Field, draft: Draft): boolean {
  try {
    return suggestion !== undefined && isEqual(readDraft(field, draft), suggestion);
  } catch {
    return false;
  }
}

/** The quotes of the suggested values that are still in the form. */
export function quotesIn(item: Item, draft: Draft): Range[] {
  function pathNow(inner: Draft, [key, ...rest]: Path): Path | undefined {
    if (key === undefined) return [];
    const now = inner.items ? inner.items.findIndex(({ from }) => from === key) : key;
    const tail = now === -1 ? undefined : pathNow(draftAt(inner, [now]), rest);
    return tail && [now, ...tail];
  }
  return item.quotes.filter(({ path, value }) => {
    const now = pathNow(draft, path);
    return now && editAt(item, draft, now).text === textOf(value);
  });
}

/** Where a field's value stands in the source: its quote, or for a value that has none, wherever the same words do. */
export function placesOf(item: Item, draft: Draft, path: Path): Range[] {
  const { from, was, text, isChanged } = editAt(item, draft, path);
  const quote = item.quotes.find((each) => from && samePath(each.path, from) && isEqual(each.value, was));
  if (quote && !isChanged) return [quote];
  const { source = "" } = item;
  // 12 is not in 3120 or in 12.50, but 12.5 is in 12.50.
  const zeros = /\d[.,]\d+$/.test(text) ? /^0+/ : /^[.,]0+/;
  const isWhole = ({ start, end }: Range) =>
    !/([\p{L}\p{N}]|\d[.,])$/u.test(source.slice(Math.max(0, start - 2), start)) &&
    !/^([\p{L}\p{N}]|[.,]\d)/u.test(source.slice(end, end + 20).replace(zeros, ""));
  return findAll(source, text.slice(0, 300), 200).filter(isWhole).slice(0, 20);
}
