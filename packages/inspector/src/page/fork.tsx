import type { JsonObject } from "loopwright";
import { useEffect, useRef } from "preact/hooks";
import type { Row, RunView } from "../views.ts";
import { parseJson } from "./answers.ts";
import { Complaint, Pending } from "./parts.tsx";
import { linkTo } from "./place.ts";
import { useAction, useLoaded } from "./requests.ts";

export function ForkDialog({ run, row, onClose }: { run: RunView; row: Row; onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const editor = useRef<HTMLTextAreaElement>(null);
  const state = useLoaded<JsonObject>("state", { id: run.id, row: row.id });
  const fork = useAction("fork", (id) => location.assign(linkTo(id)));
  const original = JSON.stringify(state.value, null, 2);
  useEffect(() => dialog.current?.showModal(), []);
  useEffect(() => editor.current?.focus(), [original]);

  function onSubmit(event: Event) {
    event.preventDefault();
    const text = editor.current?.value ?? original;
    fork.send(() => ({
      id: run.id,
      after: row.step,
      state: text === original ? undefined : parseJson(text, "The state"),
    }));
  }

  return (
    <dialog ref={dialog} aria-labelledby="fork-title" onClose={onClose}>
      <form onSubmit={onSubmit}>
        <h3 id="fork-title">{row.id ? `Fork after step ${row.step}, ${row.name}` : "Fork from the start"}</h3>
        <p class="muted">
          A new run starts from this state, which you can edit. Its steps really run, calling models and tools. This run
          stays as it is.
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
        <Complaint text={fork.error} />
        <div class="buttons">
          <button type="submit" class="primary" disabled={fork.busy || !state.value}>
            Start the fork
          </button>
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
        </div>
      </form>
    </dialog>
  );
}
