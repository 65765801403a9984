// The form for a question. Nothing is chosen beforehand, so that no approval is given by a slip.
import type { Question } from "loopwright";
import { useState } from "preact/hooks";
import { answerOf, type Field, fieldOf, isPick, optionLabel, valueLabel, valuesOf } from "./answers.ts";

interface Props {
  schema: Question["schema"];
  busy: boolean;
  onAnswer: (read: () => unknown) => void;
}

const MOST_BUTTONS = 6;

export function AnswerForm({ schema, busy, onAnswer }: Props) {
  const whole = fieldOf(schema);
  const options = whole.kind === "union" ? whole.options : [whole];
  const values = options.flatMap(valuesOf);
  // A few fixed answers get a button each. Every other alternative opens its own fields.
  const quick = values.length <= MOST_BUTTONS ? values : [];
  const forms = quick.length ? options.filter((option) => !isPick(option)) : options;
  const [open, setOpen] = useState(options.length === 1 ? 0 : -1);
  const field = forms[open];

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    if (field) onAnswer(() => answerOf(field, form, "answer", true, "The answer"));
  }

  return (
    <form class="answer" onSubmit={onSubmit}>
      {(quick.length > 0 || options.length > 1) && (
        <div class="buttons">
          {quick.map((value) => (
            <button
              type="button"
              key={JSON.stringify(value)}
              class={value === true && !field ? "primary" : ""}
              disabled={busy}
              onClick={() => onAnswer(() => value)}
            >
              {valueLabel(value)}
            </button>
          ))}
          {forms.map((option, index) => (
            <button
              type="button"
              key={index}
              aria-expanded={index === open}
              onClick={() => setOpen(index === open ? -1 : index)}
            >
              {optionLabel(option)}…
            </button>
          ))}
        </div>
      )}
      {field && (
        <>
          <Control key={open} field={field} name="answer" label={field.kind === "object" ? "" : "Answer"} required />
          <div class="buttons">
            <button type="submit" class="primary" disabled={busy}>
              Send answer
            </button>
          </div>
        </>
      )}
    </form>
  );
}

interface ControlProps {
  field: Field;
  name: string;
  label: string;
  required: boolean;
  /** It lies in an optional object, which may be left out whole. */
  loose?: boolean;
}

function Control({ field, name, label, required, loose = false }: ControlProps) {
  const [option, setOption] = useState("");
  const { description, default: fallback, minimum, maximum, type } = field.schema;
  const notes = [!required && "optional", field.kind === "json" && "JSON", description].filter(Boolean).join(" · ");
  const caption = label && (
    <span>
      {label} {notes && <small class="muted">{notes}</small>}
    </span>
  );
  const needed = required && !loose;
  const placeholder = fallback === undefined ? "" : valueLabel(fallback);

  switch (field.kind) {
    case "fixed":
      return null;
    case "object":
      return (
        <fieldset class={label ? "nested" : ""}>
          {label && <legend>{caption}</legend>}
          {field.members.map((member, index) => (
            <Control
              key={member.name}
              field={member.field}
              name={`${name}.${index}`}
              label={member.name}
              required={member.required}
              loose={!needed}
            />
          ))}
        </fieldset>
      );
    case "choice":
    case "union": {
      const labels = field.kind === "choice" ? field.values.map(valueLabel) : field.options.map(optionLabel);
      const inner = field.kind === "union" && option ? field.options[Number(option)] : undefined;
      return (
        <>
          <label class="field">
            {caption}
            <select
              name={name}
              required={needed}
              value={option}
              onChange={(event) => setOption(event.currentTarget.value)}
            >
              <option value="">{placeholder ? `(${placeholder})` : "Choose…"}</option>
              {labels.map((text, index) => (
                <option key={index} value={index}>
                  {text}
                </option>
              ))}
            </select>
          </label>
          {inner && (
            <Control key={option} field={inner} name={`${name}.${option}`} label={`${label}: value`} required />
          )}
        </>
      );
    }
    case "number":
      return (
        <label class="field">
          {caption}
          <input
            name={name}
            type="number"
            step={type === "integer" ? 1 : "any"}
            min={minimum}
            max={maximum}
            required={needed}
            placeholder={placeholder}
          />
        </label>
      );
    default:
      return (
        <label class="field">
          {caption}
          <textarea
            name={name}
            class={field.kind === "json" ? "code" : ""}
            rows={2}
            placeholder={placeholder || (type === "array" ? "[…]" : "")}
          />
        </label>
      );
  }
}
