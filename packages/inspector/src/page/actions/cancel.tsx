import { useState } from "preact/hooks";
import { useAction } from "../requests.ts";
import { CloseButton, Dialog, ErrorText } from "../widgets.tsx";
import { ActionButton } from "./action-button.tsx";
import type { NoticeProps } from "./notice.tsx";

export function CancelButton({ run, refresh }: NoticeProps) {
  /** The run's tag when the dialog was opened. */
  const [seen, setSeen] = useState<string>();
  const isOpen = ["running", "queued", "paused"].includes(run.status);
  return (
    <>
      {run.canAct && isOpen && (
        <button type="button" onClick={() => setSeen(run.tag)}>
          Cancel run…
        </button>
      )}
      {seen && <CancelDialog {...{ run, refresh, seen }} onClose={() => setSeen(undefined)} />}
    </>
  );
}

function CancelDialog({ run, refresh, seen, onClose }: NoticeProps & { seen: string; onClose: () => void }) {
  const cancel = useAction("cancel", onClose, refresh);
  return (
    <Dialog title="Cancel this run?" onClose={onClose}>
      <p class="muted">
        It ends as aborted, wherever it is running. Its open questions close, and no worker will wake it. What it has
        done stays done.
      </p>
      <ErrorText text={cancel.error?.message} />
      <div class="buttons">
        <CloseButton>Keep it</CloseButton>
        <ActionButton busy={cancel.busy} onAct={() => cancel.send(() => ({ id: run.id, seen }))}>
          Cancel the run
        </ActionButton>
      </div>
    </Dialog>
  );
}
