// The sleeps and signals that a paused run waits for.
import type { Wait } from "@loopwright/engine";
import { useEffect, useState } from "preact/hooks";
import { fieldOf } from "../form/fields.ts";
import { forgetDraft } from "../form/kept-draft.ts";
import { SchemaForm } from "../form/schema-form.tsx";
import { dateText, fromNow, plural, stepPathText } from "../format.ts";
import { useAction } from "../requests.ts";
import { ErrorText } from "../widgets.tsx";
import { ActionButton } from "./action-button.tsx";
import { isActionable, NeedsWorkflow, type NoticeProps } from "./notice.tsx";

const MOST_SHOWN = 5;

/** The time passes without a write to the store, so nothing else would redraw the notice. */
function useNow(): number {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return now;
}

export function Waits({ run, refresh }: NoticeProps) {
  const now = useNow();
  const waits = run.waits.filter(({ kind }) => kind !== "answer");
  // A signal goes to the first wait of its name, so each name gets one form.
  const distinct = waits.filter(
    (wait, at) =>
      wait.kind === "sleep" || waits.findIndex(({ kind, name }) => kind === "signal" && name === wait.name) === at,
  );
  const shown = distinct.sort((a, b) => Number(a.kind === "sleep") - Number(b.kind === "sleep")).slice(0, MOST_SHOWN);
  return (
    <>
      {shown.map((wait) => (
        <section key={JSON.stringify([run.steps, wait])} class="notice paused" aria-label={`Wait ${wait.name}`}>
          <div class="asking">
            <div>
              <header>
                <h3>{wait.kind === "sleep" ? `Sleeping: ${wait.name}` : `Waiting for the signal “${wait.name}”`}</h3>
                <span class="muted">{stepPathText(wait.path)}</span>
              </header>
              <p>
                {wait.until === undefined
                  ? "It has no deadline."
                  : `Until ${dateText(wait.until)} (${fromNow(wait.until)}).`}
              </p>
            </div>
            {wait.kind === "signal" && (wait.until ?? Infinity) > now && <SignalForm {...{ run, refresh, wait }} />}
          </div>
        </section>
      ))}
      {waits.length > shown.length && (
        <p class="notice paused">And {plural(waits.length - shown.length, "more wait")}.</p>
      )}
      {run.wakeAt !== undefined && run.wakeAt <= now && <Due key={run.tag} run={run} refresh={refresh} />}
    </>
  );
}

function SignalForm({ run, refresh, wait }: NoticeProps & { wait: Wait }) {
  const keptAs = `${run.id} signal ${wait.name}`;
  const [sent, setSent] = useState(0);
  const signal = useAction(
    "signal",
    () => {
      forgetDraft(keptAs);
      setSent(sent + 1);
    },
    refresh,
  );
  if (!isActionable(run)) return <NeedsWorkflow run={run} to="send it" />;
  const send = (read: () => unknown) =>
    signal.send(() => ({ id: run.id, seen: run.tag, name: wait.name, body: read() }));
  return (
    <SchemaForm
      key={sent}
      field={fieldOf(wait.schema ?? {})}
      keptAs={keptAs}
      label="Body"
      submit="Send signal"
      sending={signal}
      onSubmit={send}
    />
  );
}

function Due({ run, refresh }: NoticeProps) {
  const resume = useAction("resume", () => {}, refresh);
  return (
    <section class="notice paused" aria-label="Due">
      <div class="buttons">
        <p>Its wait is over, and no worker has woken it yet.</p>
        {isActionable(run) && !run.runner && (
          <ActionButton busy={resume.busy} onAct={() => resume.send(() => ({ id: run.id, seen: run.tag }))}>
            Wake it now
          </ActionButton>
        )}
      </div>
      <ErrorText text={resume.error?.message} />
    </section>
  );
}
