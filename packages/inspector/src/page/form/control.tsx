// The controls for a value, each with the reasons why it was refused. They hold no state: all of it is in the draft.
import { type Issue, sameJson } from "@loopwright/base";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Path } from "../../views.ts";
import { startsWith } from "../format.ts";
import { type Draft, draftAt, isBlank, itemsOf, memberOf, optionOf, withItem, withMember } from "./draft.ts";
import {
  type Field,
  type FieldOf,
  indexOf,
  isChoice,
  itemField,
  optionLabel,
  plainName,
  valueLabel,
} from "./fields.ts";
import { Caption, type ControlProps, Issues, Labelled, TextBox } from "./inputs.tsx";

export interface FieldsProps {
  field: Field;
  draft: Draft;
  onChange: (draft: Draft) => void;
  /** The name of the value, if it is not an object. */
  label?: string | undefined;
  issues?: readonly Issue[] | undefined;
  /** The members to show at first. The others are folded away. */
  shownFirst?: readonly string[] | undefined;
  onFocus?: (path: Path) => void;
  /** What to show under a field. */
  note?: (path: Path) => ComponentChildren;
  /** Gives a control to show in place of the usual one, or undefined. */
  custom?: (props: ControlProps) => ComponentChildren;
}

/** Put it inside a `<form>`, which Enter in any of its fields submits. */
export function Fields({ label = "Value", issues = [], onFocus, ...props }: FieldsProps) {
  // A complaint goes once its field has been changed.
  const refused = useMemo(() => props.draft, [issues]);
  const standing = issues.filter(({ path }) => sameJson(draftAt(refused, path), draftAt(props.draft, path)));

  function onFocusIn({ target }: FocusEvent) {
    const path = (target as Element).closest<HTMLElement>("[data-path]")?.dataset.path;
    if (path) onFocus?.(JSON.parse(path));
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the events of the controls inside
    <div class="fields" onFocusIn={onFocusIn} onKeyDown={submitOnEnter}>
      <Control {...props} label={props.field.kind === "object" ? "" : label} path={[]} issues={standing} required />
    </div>
  );
}

function submitOnEnter(event: KeyboardEvent) {
  const target = event.target as HTMLInputElement;
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.defaultPrevented) return;
  if (!target.matches("input, select, textarea:not(.code)")) return;
  event.preventDefault();
  if (event.repeat) return;
  // A click lets the button refuse, as it does just after it appears.
  const button = target.form?.querySelector<HTMLElement>("button[type=submit]");
  if (button) button.click();
  else target.form?.requestSubmit();
}

/** Moves the focus to the field at `path`, or to the first one inside it. Says whether there is one. */
export function focusField(within: Element | null, path: Path): boolean {
  const controls = [...(within?.querySelectorAll<HTMLElement>("[data-path]") ?? [])];
  const control = controls.find(({ dataset }) => startsWith(JSON.parse(dataset.path ?? ""), path));
  control?.focus();
  return control !== undefined;
}

function Control(props: ControlProps) {
  const { field, draft, onChange } = props;
  const custom = props.custom?.(props);
  if (custom) return <>{custom}</>;
  if (field.kind === "fixed") return <Issues {...props} />;
  if (field.kind === "object") return <Members {...props} field={field} />;
  if (field.kind === "list") return <List {...props} field={field} />;
  if (field.kind === "union") return <Union {...props} field={field} />;
  if (field.kind !== "choice") return <TextBox {...props} field={field} />;
  return (
    <Choice
      {...props}
      labels={field.values.map(valueLabel)}
      chosen={indexOf(field, draft.value)}
      onChoose={(index) => onChange({ value: field.values[index] })}
    />
  );
}

function Choice(props: ControlProps & { labels: string[]; chosen: number; onChoose: (index: number) => void }) {
  const fallback = props.field.schema.default;
  return (
    <Labelled {...props}>
      {(attributes) => (
        <select {...attributes} value={props.chosen} onChange={(event) => props.onChoose(+event.currentTarget.value)}>
          <option value={-1}>{fallback === undefined ? "Choose…" : `(${valueLabel(fallback)})`}</option>
          {props.labels.map((text, index) => (
            <option key={index} value={index}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

function Union(props: ControlProps<FieldOf<"union">>) {
  const { field, draft, label, issues, onChange } = props;
  const option = optionOf(field, draft);
  const inner = field.options[option];
  return (
    <>
      <Choice
        {...props}
        issues={inner ? [] : issues}
        note={inner ? undefined : props.note}
        labels={field.options.map(optionLabel)}
        chosen={option}
        onChoose={(index) => onChange(index < 0 ? {} : { option: index })}
      />
      {inner && (
        <Control
          {...props}
          key={option}
          field={inner}
          label={`${label}: ${isChoice(inner) ? "which" : "value"}`}
          required
          onChange={(changed) => onChange({ ...changed, option })}
        />
      )}
    </>
  );
}

/** The issues that no control inside this one shows. */
const issuesBesides = ({ issues, path }: ControlProps, keys: Path) =>
  issues.filter((issue) => !keys.some((key) => startsWith(issue.path, [...path, key])));

/** Empties an object or a list that need not be given. A list with no items is not the same as none. */
function LeaveOut({ field, draft, label, required, onChange }: ControlProps) {
  if ((required && !field.nullable) || isBlank(draft)) return null;
  return (
    <button type="button" class="link" onClick={() => onChange({})}>
      Leave out {label}
    </button>
  );
}

function Members(props: ControlProps<FieldOf<"object">>) {
  const { field, draft, path, label, issues, shownFirst, onChange } = props;
  const folded = field.members.filter(({ name }) => shownFirst && !shownFirst.includes(name));
  const control = ({ name, ...member }: (typeof folded)[number]) => (
    <Control
      {...props}
      {...member}
      key={name}
      label={member.field.schema.title ?? plainName(name)}
      path={[...path, name]}
      draft={memberOf(draft, name)}
      shownFirst={undefined}
      onChange={(changed) => onChange(withMember(draft, name, changed))}
    />
  );
  const needsAttention = ({ name }: { name: string }) =>
    issues.some((issue) => startsWith(issue.path, [...path, name])) || draft.members?.[name] !== undefined;
  return (
    <fieldset class={label ? "nested" : ""}>
      {label && (
        <legend>
          <Caption {...props} />
        </legend>
      )}
      {field.members.filter((member) => !folded.includes(member)).map(control)}
      {folded.length > 0 && (
        <details open={folded.some(needsAttention) || undefined}>
          <summary>Other fields: {folded.map(({ name }) => plainName(name)).join(", ")}</summary>
          <fieldset>{folded.map(control)}</fieldset>
        </details>
      )}
      <LeaveOut {...props} />
      {props.note?.(path)}
      <Issues
        path={path}
        issues={issuesBesides(
          props,
          field.members.map(({ name }) => name),
        )}
      />
    </fieldset>
  );
}

function List(props: ControlProps<FieldOf<"list">>) {
  const { field, draft, path, label, onChange } = props;
  const items = itemsOf(field, draft);
  const box = useRef<HTMLFieldSetElement>(null);
  const add = useRef<HTMLButtonElement>(null);
  /** The item that gets the focus once it is drawn. The button that was pressed may be gone by then. */
  const next = useRef<number | undefined>(undefined);
  useEffect(() => {
    if (next.current !== undefined && !focusField(box.current, [...path, next.current])) add.current?.focus();
    next.current = undefined;
  });
  function change(changed: Draft[], focused: number) {
    next.current = focused;
    onChange({ items: changed });
  }

  return (
    <fieldset ref={box} class="nested list">
      <legend>
        <Caption {...props} />
      </legend>
      {items.map((item, index) => (
        <div key={index} class="item">
          <div class="fields">
            <Control
              {...props}
              field={itemField(field, index)}
              label={`${label} ${index + 1}`}
              path={[...path, index]}
              draft={item}
              required
              onChange={(changed) => onChange(withItem(field, draft, index, changed))}
            />
          </div>
          {index >= field.first.length && (
            <button
              type="button"
              class="remove"
              aria-label={`Remove ${label} ${index + 1}`}
              title="Remove"
              // The next item moves under the pointer, so the second click of a double click would remove that too.
              onClick={({ detail }) =>
                detail < 2 &&
                change(
                  items.filter((_, at) => at !== index),
                  index,
                )
              }
            >
              ×
            </button>
          )}
        </div>
      ))}
      {field.rest && (
        <button ref={add} type="button" class="add" onClick={() => change([...items, {}], items.length)}>
          Add to {label}
        </button>
      )}
      <LeaveOut {...props} />
      {props.note?.(path)}
      <Issues path={path} issues={issuesBesides(props, [...items.keys()])} />
    </fieldset>
  );
}
