// Starts a run from a form made of the workflow's input, or a chat with an agent.

import type { JsonSchema } from "@loopwright/base";
import { useRef } from "preact/hooks";
import type { Setup } from "../../views.ts";
import { linkTo } from "../address.ts";
import { fieldOf } from "../form/fields.ts";
import { SchemaForm } from "../form/schema-form.tsx";
import { useAction } from "../requests.ts";
import { Empty } from "../widgets.tsx";
import { ChatBox } from "./chat.tsx";

export function Start({ own }: { own: Setup["own"] }) {
  const start = useAction("start", (id) => location.assign(linkTo({ run: id, follow: 1 })));
  const cap = useRef<HTMLInputElement>(null);
  if (!own)
    return (
      <Empty title="No workflow to start">
        Name its file: <code>loopwright inspect flow.ts</code>
      </Empty>
    );

  const schema = (own.schema ?? {}) as JsonSchema;
  const shownFirst = [...(own.inputKeys ?? []), ...(schema.required ?? [])];
  const budget = () => (cap.current?.value ? { costUsd: cap.current.valueAsNumber } : undefined);
  return (
    <section class="sheet narrow" aria-label="Start">
      <h2>{own.isAgent ? `Chat with ${own.name}` : `Run ${own.name}`}</h2>
      {own.description && <p>{own.description}</p>}
      <p class="muted">It runs in the inspector's process, and really calls its models and tools.</p>
      {own.isAgent ? (
        <ChatBox />
      ) : (
        <SchemaForm
          field={fieldOf(schema)}
          label="Input"
          submit="Start the run"
          sending={start}
          shownFirst={shownFirst.length ? shownFirst : undefined}
          onSubmit={(read) => start.send(() => ({ input: read(), budget: budget() }))}
        >
          <label class="field">
            <span>
              Budget in US dollars <small class="muted">optional</small>
            </span>
            <input ref={cap} type="number" min={0} step="any" />
          </label>
        </SchemaForm>
      )}
    </section>
  );
}
