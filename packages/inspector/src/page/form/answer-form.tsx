// The form for a question. Nothing is chosen beforehand, so that no approval is given by accident.
import type { Json } from "@loopwright/base";
import type { Question } from "@loopwright/engine";
import { useState } from "preact/hooks";
import { ActionButton } from "../actions/action-button.tsx";
import { ErrorText } from "../widgets.tsx";
import { fieldOf, isChoice, optionLabel, valueLabel, valuesOf } from "./fields.ts";
import { SchemaForm, type Sending } from "./schema-form.tsx";

interface Props {
  schema: Question["schema"];
  sending: Sending;
  onAnswer: (read: () => Json) => void;
}

const MOST_BUTTONS = 6;

export function AnswerForm({ schema, sending, onAnswer }: Props) {
  const whole = fieldOf(schema);
  const options = whole.kind === "union" ? whole.options : [whole];
  const values = options.flatMap(valuesOf);
  // A few fixed answers get a button each. Every other alternative opens its own fields.
  const quick = values.length <= MOST_BUTTONS ? values : [];
  const forms = quick.length ? options.filter((option) => !isChoice(option)) : options;
  const [open, setOpen] = useState(options.length === 1 ? 0 : -1);
  const field = forms[open];

  return (
    <div class="answer">
      {(quick.length > 0 || options.length > 1) && (
        <div class="buttons">
          {quick.map((value) => (
            <ActionButton
              key={JSON.stringify(value)}
              plain={value !== true || !!field}
              busy={sending.busy}
              onAct={() => onAnswer(() => value)}
            >
              {valueLabel(value)}
            </ActionButton>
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
      {field ? (
        <SchemaForm
          key={open}
          field={field}
          label="Answer"
          submit="Send answer"
          sending={sending}
          onSubmit={onAnswer}
        />
      ) : (
        <ErrorText text={sending.error?.message} />
      )}
    </div>
  );
}
