// Picks an answer that is one of several, such as a label. The likeliest come first, and typing finds any other.
import { isEqual, type Json } from "@loopwright/base";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Item } from "../../desk-views.ts";
import { Fields, type FieldsProps } from "../form/control.tsx";
import { type Draft, optionOf } from "../form/draft.ts";
import { type Field, isChoice, optionLabel, valueLabel, valuesOf } from "../form/fields.ts";
import { ErrorText } from "../widgets.tsx";
import { Key, useKey } from "./keys.tsx";

/** A fixed answer, or an alternative that has fields of its own. */
type Entry = { label: string; option: number | undefined } & ({ value: Json } | { field: Field });

/** So few are picked by their number, and need no box to type in. */
const FEW = 3;
const NUMBERED = 9;

function entriesOf(field: Field, { likeliest, suggestion }: Item): Entry[] {
  const inOption = (inner: Field, option?: number): Entry[] =>
    isChoice(inner)
      ? valuesOf(inner).map((value) => ({ label: valueLabel(value), option, value }))
      : [{ label: `${optionLabel(inner)}…`, option, field: inner }];
  const all = field.kind === "union" ? field.options.flatMap(inOption) : inOption(field);
  // A short list keeps its order from one item to the next, unless the question ranks it.
  const first = likeliest.length > 0 || all.length > NUMBERED ? [suggestion, ...likeliest] : [];
  const ranked = first.flatMap((value) => all.filter((entry) => "value" in entry && entry.value === value));
  return [...new Set([...ranked, ...all])];
}

const plain = (text: string) =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/[\s_-]+/g, " ")
    .trim()
    .toLowerCase();

/** Those that hold every typed word. The very label comes first, and then those in which a word starts like it. */
function matching(entries: Entry[], typed: string): Entry[] {
  const wanted = plain(typed);
  const rank = ({ label }: Entry) => (plain(label) === wanted ? 0 : ` ${plain(label)}`.includes(` ${wanted}`) ? 1 : 2);
  const found = entries.filter(({ label }) => wanted.split(" ").every((word) => plain(label).includes(word)));
  return found.sort((a, b) => rank(a) - rank(b));
}

export function Picker({ item, ...props }: FieldsProps & { item: Item }) {
  const { field, draft, issues = [], label = "", onChange } = props;
  const [typed, setTyped] = useState("");
  const list = useRef<HTMLDivElement>(null);
  const all = entriesOf(field, item);
  const shown = matching(all, typed);
  const isEntryOf = (given: Draft) => (entry: Entry) =>
    "value" in entry
      ? isEqual(entry.value, given.value)
      : field.kind === "union" && optionOf(field, given) === entry.option;
  const chosen = all.find(isEntryOf(draft));
  const suggested = item.suggestion === undefined ? undefined : all.find(isEntryOf({ value: item.suggestion }));
  const at = chosen ? shown.indexOf(chosen) : -1;
  const hasBox = all.length > FEW;
  const numbered = Math.min(NUMBERED, (all.length > NUMBERED && item.likeliest.length) || NUMBERED);
  // Where a label starts with a digit, a digit is the start of that label.
  const hasNumbers = typed === "" && !(hasBox && all.some((entry) => /^\d/.test(entry.label)));
  useLayoutEffect(() => list.current?.children[at]?.scrollIntoView({ block: "nearest" }), [at]);

  function choose(entry: Entry | undefined) {
    if (entry === chosen) return;
    if (entry && entry === suggested) onChange({ value: item.suggestion });
    else onChange({ option: entry?.option, value: entry && "value" in entry ? entry.value : undefined });
  }

  function type(text: string) {
    setTyped(text);
    choose(text.trim() ? matching(all, text)[0] : suggested);
  }

  function onKeyDown(event: KeyboardEvent) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (step) choose(shown[at + step] ?? chosen);
    else if (hasNumbers && /^[1-9]$/.test(key)) choose(shown.slice(0, numbered)[Number(key) - 1] ?? chosen);
    else if (key === "Escape" && typed) type("");
    else return;
    event.preventDefault();
  }

  // Enter accepts wherever the focus is, so the keys that pick must work there too.
  useKey((event) => {
    const isCharacter = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
    if (!isCharacter || (event.target as HTMLElement).matches("input, textarea, select")) return;
    list.current?.parentElement?.querySelector<HTMLElement>("[data-path]")?.focus();
    onKeyDown(event);
  });

  const control = {
    onKeyDown,
    "data-path": "[]",
    "aria-activedescendant": at < 0 ? undefined : `entry-${at}`,
  };
  return (
    <div class="picker">
      {hasBox && (
        <input
          {...control}
          role="combobox"
          aria-label={label}
          aria-controls="entries"
          aria-expanded={shown.length > 0}
          autocomplete="off"
          placeholder={`Type to find one of ${all.length}`}
          value={typed}
          onInput={(event) => type(event.currentTarget.value)}
        />
      )}
      <div
        id="entries"
        role="listbox"
        aria-label={label}
        ref={list}
        hidden={shown.length === 0}
        {...(!hasBox && control)}
        tabIndex={hasBox ? -1 : 0}
      >
        {shown.map((entry, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the box or the list has the focus and the keys
          <div
            key={all.indexOf(entry)}
            id={`entry-${index}`}
            role="option"
            class={typed === "" && index >= numbered && all.length > NUMBERED ? "other" : ""}
            aria-selected={entry === chosen}
            onMouseDown={(event) => hasBox && event.preventDefault()}
            onClick={() => choose(entry)}
          >
            <span class="label">{entry.label}</span>
            {entry === suggested && <small>suggested</small>}
            {hasNumbers && index < numbered && <Key name={String(index + 1)} />}
          </div>
        ))}
      </div>
      {shown.length === 0 && <p class="muted">No choice has these words.</p>}
      {chosen && "field" in chosen ? (
        <Fields
          {...props}
          field={chosen.field}
          onChange={(changed) => onChange({ ...changed, option: chosen.option })}
        />
      ) : (
        issues.length > 0 && (
          <ErrorText text={chosen ? issues.map(({ message }) => message).join("\n") : "Choose one first."} />
        )
      )}
    </div>
  );
}
