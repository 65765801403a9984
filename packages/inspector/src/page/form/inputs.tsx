// The parts of one field: its caption, the box that is typed in, and what is said under it.
import type { Issue } from "@loopwright/base";
import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import type { Path } from "../../views.ts";
import { joinFacts, pathText, startsWith } from "../format.ts";
import type { FieldsProps } from "./control.tsx";
import { type Field, type FieldOf, valueLabel } from "./fields.ts";
import { NEEDS_VALUE } from "./read-draft.ts";
import { readTyped, type Typed } from "./typed.ts";

export interface ControlProps<Of extends Field = Field> extends Pick<FieldsProps, "draft" | "onChange" | "shownFirst"> {
  field: Of;
  path: Path;
  label: string;
  required: boolean;
  /** Their paths start at the whole form. */
  issues: readonly Issue[];
  note?: FieldsProps["note"] | undefined;
  custom?: FieldsProps["custom"] | undefined;
}

const issuesAt = ({ issues, path }: Pick<ControlProps, "issues" | "path">) =>
  issues.filter((issue) => startsWith(issue.path, path));

export function Issues(props: Pick<ControlProps, "issues" | "path">) {
  const lines = issuesAt(props).map(({ path, message }) =>
    path.length > props.path.length ? `${pathText(path.slice(props.path.length))}: ${message}` : message,
  );
  return lines.length ? (
    <p class="complaint" role="alert">
      {lines.join("\n")}
    </p>
  ) : null;
}

export function Caption({ field, label, required }: ControlProps) {
  const isOptional = !required || field.nullable;
  const notes = joinFacts(isOptional && "optional", field.kind === "json" && "JSON", field.schema.description);
  return (
    <span class="caption">
      {label} {notes && <small class="muted">{notes}</small>}
    </span>
  );
}

type Attributes = { id: string; "data-path": string; "aria-invalid": boolean; "aria-describedby": string };

/** A control under its caption. `children` must give it the attributes, and `below` is shown under it. */
export function Labelled(
  props: ControlProps & { below?: ComponentChildren; children: (attributes: Attributes) => ComponentChildren },
) {
  const id = useId();
  const attributes = { id, "data-path": JSON.stringify(props.path), "aria-describedby": `${id}-below` };
  return (
    <div class="field">
      <label for={id}>
        <Caption {...props} />
      </label>
      {props.children({ ...attributes, "aria-invalid": issuesAt(props).length > 0 })}
      <div id={`${id}-below`} class="below">
        <Issues {...props} />
        {props.below}
        {props.note?.(props.path)}
      </div>
    </div>
  );
}

const EXAMPLES: Partial<Record<Field["kind"], string>> = {
  date: "Day, month and year",
  "date-time": "Date and time",
  time: "Time of day",
  duration: "Such as 90 min or 3 days",
};

export function TextBox(props: ControlProps<FieldOf<"text" | "json" | Typed>>) {
  const { field, draft, onChange } = props;
  const { kind, schema } = field;
  const { value = null } = draft;
  const suggested = typeof value === "string" && kind !== "json" ? value : JSON.stringify(value, null, 2);
  const text = draft.text ?? (value === null ? "" : suggested);
  const fallback = schema.default === undefined ? EXAMPLES[kind] : valueLabel(schema.default);
  const box = {
    value: text,
    placeholder: value === "" ? "(empty)" : fallback,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onChange({ text: currentTarget.value }),
  };

  if (kind === "text" || kind === "json") {
    // An empty text is sent only when the person says that they mean it.
    const offersEmpty =
      kind === "text" && value !== "" && issuesAt(props).some(({ message }) => message === NEEDS_VALUE);
    const offer = offersEmpty && !text.trim() && (
      <button type="button" class="link" onClick={() => onChange({ value: "" })}>
        It is meant to be empty
      </button>
    );
    return (
      <Labelled {...props} below={offer}>
        {(attributes) => <textarea {...attributes} {...box} class={kind === "json" ? "code" : ""} rows={1} />}
      </Labelled>
    );
  }

  const reading = text.trim() ? readTyped(kind, text, schema) : undefined;
  const understood = reading && "value" in reading ? reading : undefined;
  const meaning = understood && understood.meaning !== text.trim() && <small class="muted">{understood.meaning}</small>;
  return (
    <Labelled {...props} below={meaning}>
      {(attributes) => (
        <div class="typed">
          {/* The browser's own number and date boxes read by its language, and drop what they cannot read. */}
          <input {...attributes} {...box} autocomplete="off" inputMode={kind === "number" ? "decimal" : "text"} />
          {(kind === "date" || kind === "date-time") && (
            <Calendar
              hasTime={kind === "date-time"}
              day={understood && String(understood.value).slice(0, 10)}
              onPick={(picked) => onChange({ text: picked.replace("T", " ") })}
            />
          )}
        </div>
      )}
    </Labelled>
  );
}

/** Opens the browser's calendar. It is for the pointer: from the keyboard, typing the date is quicker. */
function Calendar(props: { hasTime: boolean; day: string | undefined; onPick: (picked: string) => void }) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <span class="calendar">
      <button type="button" aria-label="Open the calendar" tabIndex={-1} onClick={() => picker.current?.showPicker()}>
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d="M2.5 4h11v9.5h-11zM2.5 7h11M5.5 2v3M10.5 2v3" />
        </svg>
      </button>
      <input
        ref={picker}
        type={props.hasTime ? "datetime-local" : "date"}
        value={props.hasTime ? undefined : (props.day ?? "")}
        onChange={({ currentTarget }) => props.onPick(currentTarget.value)}
      />
    </span>
  );
}
