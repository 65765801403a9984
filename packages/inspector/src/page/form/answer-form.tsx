// The form for a question. Nothing but its suggestion is chosen beforehand, so that no approval is given by accident.
import { isEqual, type Json, type JsonSchema } from "@loopwright/base";
import { useState } from "preact/hooks";
import { ActionButton } from "../actions/action-button.tsx";
import { ErrorText } from "../widgets.tsx";
import { alternativesOf, fieldOf, indexOf, isChoice, optionLabel, valueLabel, valuesOf } from "./fields.ts";
import { keptDraft } from "./kept-draft.ts";
import { SchemaForm, type Sending } from "./schema-form.tsx";

interface Props {
  schema: JsonSchema;
  keptAs: string;
  suggested: Json | undefined;
  /** It fills in the fields of the alternative that it fits, which a person still has to open. */
  toEdit?: Json;
  sending: Sending;
  onAnswer: (read: () => Json) => Promise<boolean>;
}

const MOST_BUTTONS = 6;

export function AnswerForm({ schema, keptAs, suggested, toEdit, sending, onAnswer }: Props) {
  const whole = fieldOf(schema);
  const options = alternativesOf(whole);
  const values = options.flatMap(valuesOf);
  // A few fixed answers get a button each. Every other alternative opens its own fields.
  const quick = values.length <= MOST_BUTTONS ? values : [];
  const forms = quick.length ? options.filter((option) => !isChoice(option)) : options;
  const formOf = (value: Json | undefined) =>
    options.length === 1 ? 0 : indexOf({ schema, kind: "union", options: forms }, value);
  const [open, setOpen] = useState(() => {
    const begun = forms.findIndex((_, index) => keptDraft(`${keptAs} ${index}`));
    return begun < 0 ? formOf(suggested) : begun;
  });
  const field = forms[open];
  // "Yes" beside edited arguments would approve the old ones.
  const isTypingOther = !!field && open !== formOf(suggested);

  return (
    <div class="answer">
      {(quick.length > 0 || options.length > 1) && (
        <div class="buttons">
          {quick.map((value) => (
            <ActionButton
              key={JSON.stringify(value)}
              plain={!isEqual(value, suggested === undefined ? true : suggested) || !!field}
              busy={sending.busy || isTypingOther}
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
          suggested={[suggested, toEdit].find((value) => formOf(value) === open)}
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
