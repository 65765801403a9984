// The form for a question. Nothing but its suggestion is chosen beforehand, so that no approval is given by accident.
import { isEqual, type Json } from "@loopwright/base";
import type { Question } from "@loopwright/engine";
import { useState } from "preact/hooks";
import { ActionButton } from "../actions/action-button.tsx";
import { ErrorText } from "../widgets.tsx";
import { alternativesOf, fieldOf, indexOf, isChoice, optionLabel, valueLabel, valuesOf } from "./fields.ts";
import { keptDraft } from "./kept-draft.ts";
import { SchemaForm, type Sending } from "./schema-form.tsx";

interface Props {
  schema: Question["schema"];
  keptAs: string;
  suggested: Json | undefined;
  sending: Sending;
  onAnswer: (read: () => Json) => Promise<boolean>;
}

const MOST_BUTTONS = 6;

export function AnswerForm({ schema, keptAs, suggested, sending, onAnswer }: Props) {
  const whole = fieldOf(schema);
  const options = alternativesOf(whole);
  const values = options.flatMap(valuesOf);
  // A few fixed answers get a button each. Every other alternative opens its own fields.
  const quick = values.length <= MOST_BUTTONS ? values : [];
  const forms = quick.length ? options.filter((option) => !isChoice(option)) : options;
  const suggestedForm = options.length === 1 ? 0 : indexOf({ schema, kind: "union", options: forms }, suggested);
  const [open, setOpen] = useState(() => {
    const begun = forms.findIndex((_, index) => keptDraft(`${keptAs} ${index}`));
    return begun < 0 ? suggestedForm : begun;
  });
  const field = forms[open];

  return (
    <div class="answer">
      {(quick.length > 0 || options.length > 1) && (
        <div class="buttons">
          {quick.map((value) => (
            <ActionButton
              key={JSON.stringify(value)}
              plain={!isEqual(value, suggested === undefined ? true : suggested) || !!field}
              busy={sending.busy}
              onAct={() => onAnswer(() => value)}
            >
              {valueLabel(value)}
              {isEqual(value, suggested) && " (suggested)"}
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
          keptAs={`${keptAs} ${open}`}
          suggested={open === suggestedForm ? suggested : undefined}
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
