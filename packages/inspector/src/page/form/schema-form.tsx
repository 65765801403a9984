import type { Json } from "@loopwright/base";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ActionButton } from "../actions/action-button.tsx";
import type { FormError } from "../requests.ts";
import { ErrorText } from "../widgets.tsx";
import { Control } from "./control.tsx";
import { type Field, ROOT_NAME, readForm } from "./fields.ts";

export interface Sending {
  busy: boolean;
  error?: FormError | undefined;
}

interface Props {
  field: Field;
  /** The name of the field, if it is not an object. */
  label: string;
  submit: string;
  sending: Sending;
  shownFirst?: readonly string[] | undefined;
  suggested?: Json | undefined;
  /** `read` gives the form's value, or throws a `FormError`. */
  onSubmit: (read: () => Json) => void;
  children?: ComponentChildren;
}

/** A form for one value. If the value is refused, the reasons appear beside the fields, and the first gets the focus. */
export function SchemaForm({
  field,
  label,
  submit,
  sending: { busy, error },
  shownFirst,
  suggested,
  onSubmit,
  children,
}: Props) {
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus(), [error]);
  const issues = error?.issues ?? [];
  return (
    <form
      ref={form}
      class="answer"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(() => readForm(field, form.current as HTMLFormElement));
      }}
    >
      <Control
        {...{ field, issues, shownFirst, suggested }}
        name={ROOT_NAME}
        label={field.kind === "object" ? "" : label}
        required
      />
      {children}
      <div class="buttons">
        <ActionButton busy={busy}>{submit}</ActionButton>
      </div>
      {!issues.length && <ErrorText text={error?.message} />}
    </form>
  );
}
