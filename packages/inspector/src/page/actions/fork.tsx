import type { JsonObject } from "@loopwright/base";
import { useEffect, useRef } from "preact/hooks";
import type { RunView, StepRow } from "../../views.ts";
import { linkTo } from "../address.ts";
import { parseJson } from "../form/read-draft.ts";
import { useAction, useLoaded } from "../requests.ts";
import { CloseButton, Dialog, ErrorText, Pending } from "../widgets.tsx";
import { ActionButton } from "./action-button.tsx";

export function ForkDialog({ run, row, onClose }: { run: RunView; row: StepRow; onClose: () => void }) {
  const editor = useRef<HTMLTextAreaElement>(null);
  const state = useLoaded<JsonObject>("state", { id: run.id, row: row.id });
  const fork = useAction("fork", (id) => location.assign(linkTo({ run: id, follow: 1 })));
  const original = JSON.stringify(state.value, null, 2);
  useEffect(() => editor.current?.focus(), [original]);

  function request() {
    const text = editor.current?.value ?? original;
    return { id: run.id, after: row.step, state: text === original ? undefined : parseJson(text, "The state") };
  }

  return (
    <Dialog title={row.id ? `Fork after step ${row.step}, ${row.name}` : "Fork from the start"} onClose={onClose}>
      <p class="muted">
        A new run starts from this state, which you can edit, under the same limits. Its steps really run, calling
        models and tools. This run stays as it is.
      </p>
      {state.value ? (
        <textarea
          ref={editor}
          class="code"
          aria-label="State as JSON"
          rows={18}
          spellcheck={false}
          defaultValue={original}
        />
      ) : (
        <Pending of={state} />
      )}
      <ErrorText text={fork.error?.message} />
      <div class="buttons">
        <ActionButton busy={fork.busy || !state.value} onAct={() => fork.send(request)}>
          Start the fork
        </ActionButton>
        <CloseButton>Cancel</CloseButton>
      </div>
    </Dialog>
  );
}
