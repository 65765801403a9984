import type { Json } from "@loopwright/base";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { ActionButton } from "../actions/action-button.tsx";
import type { FormError } from "../requests.ts";
import { ErrorText } from "../widgets.tsx";
import { Fields } from "./control.tsx";
import type { Field } from "./fields.ts";
import { useDraft } from "./kept-draft.ts";
import { readDraft } from "./read-draft.ts";

export interface Sending {
  busy: boolean;
  error?: FormError | undefined;
}

interface Props {
  field: Field;
  /** The key under which what is typed is kept over a reload. */
  keptAs: string;
  /** The name of the field, if it is not an object. */
  label: string;
  submit: string;
  sending: Sending;
  shownFirst?: readonly string[] | undefined;
  suggested?: Json | undefined;
  /** `read` gives the form's value, or throws a `FormError`. It resolves to whether the value was taken. */
  onSubmit: (read: () => Json) => Promise<boolean>;
  children?: ComponentChildren;
}

/** A form for one value. If the value is refused, the reasons appear beside the fields, and the first gets the focus. */
export function SchemaForm({
  field,
  keptAs,
  label,
  submit,
  sending,
  shownFirst,
  suggested,
  onSubmit,
  children,
}: Props) {
  const { busy, error } = sending;
  const { draft, setDraft, forget } = useDraft(keptAs, suggested);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus(), [error]);
  const issues = error?.issues ?? [];

  async function send(event: Event) {
    event.preventDefault();
    if (await onSubmit(() => readDraft(field, draft))) forget();
  }

  return (
    <form ref={form} class="answer" onSubmit={send}>
      <Fields {...{ field, draft, label, issues, shownFirst }} onChange={setDraft} />
      {children}
      <div class="buttons">
        <ActionButton busy={busy}>{submit}</ActionButton>
      </div>
      {!issues.length && <ErrorText text={error?.message} />}
    </form>
  );
}
