// Starts a run from a form made of the workflow's input, or a chat with an agent.

import { type Issue, type JsonSchema, readNumber } from "@loopwright/base";
import { useState } from "preact/hooks";
import type { Setup } from "../../views.ts";
import { linkTo } from "../address.ts";
import { Fields } from "../form/control.tsx";
import { type Field, fieldOf } from "../form/fields.ts";
import { useDraft } from "../form/kept-draft.ts";
import { readDraft } from "../form/read-draft.ts";
import { SchemaForm } from "../form/schema-form.tsx";
import { FormError, useAction } from "../requests.ts";
import { Empty } from "../widgets.tsx";
import { ChatBox } from "./chat.tsx";

export function Start({ own }: { own: Setup["own"] }) {
  if (!own)
    return (
      <Empty title="No workflow to start">
        Name its file: <code>loopwright inspect flow.ts</code>
      </Empty>
    );

  return (
    <section class="sheet narrow" aria-label="Start">
      <h2>{own.isAgent ? `Chat with ${own.name}` : `Run ${own.name}`}</h2>
      {own.description && <p>{own.description}</p>}
      <p class="muted">It runs in the inspector's process, and really calls its models and tools.</p>
      {own.isAgent ? <ChatBox /> : <RunForm own={own} />}
    </section>
  );
}

const BUDGET: Field = { kind: "number", nullable: true, schema: {} };

function RunForm({ own }: { own: NonNullable<Setup["own"]> }) {
  const start = useAction("start", (id) => location.assign(linkTo({ run: id, follow: 1 })));
  const cap = useDraft(`${own.name} budget`);
  const [issues, setIssues] = useState<readonly Issue[]>([]);
  const schema = (own.schema ?? {}) as JsonSchema;
  const shownFirst = [...(own.inputKeys ?? []), ...(schema.required ?? [])];

  function budget() {
    try {
      setIssues([]);
      const costUsd = readDraft(BUDGET, cap.draft);
      const currency = readNumber(cap.draft.text ?? "")?.currency ?? "$";
      const refuse = (message: string) => new FormError(message, [{ path: [], message }]);
      if (!["$", "US$", "USD"].includes(currency)) throw refuse("Write the amount in US dollars.");
      if (Number(costUsd) < 0) throw refuse("It cannot be negative.");
      return costUsd === null ? undefined : { costUsd };
    } catch (error) {
      setIssues((error as FormError).issues);
      throw new FormError("The run was not started.");
    }
  }

  return (
    <SchemaForm
      field={fieldOf(schema)}
      keptAs={`${own.name} input`}
      label="Input"
      submit="Start the run"
      sending={start}
      shownFirst={shownFirst.length ? shownFirst : undefined}
      onSubmit={(read) => start.send(() => ({ budget: budget(), input: read() }))}
    >
      <Fields field={BUDGET} label="Budget in US dollars" draft={cap.draft} onChange={cap.setDraft} issues={issues} />
    </SchemaForm>
  );
}
