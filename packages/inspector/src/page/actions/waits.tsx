// The sleeps and signals that a paused run waits for.
import { groupBy } from "@loopwright/base";
import type { Wait } from "@loopwright/engine";
import { useEffect, useState } from "preact/hooks";
import { changeAddress } from "../address.ts";
import { fieldOf } from "../form/fields.ts";
import { forgetDraft } from "../form/kept-draft.ts";
import { SchemaForm } from "../form/schema-form.tsx";
import { dateText, fromNow, plural, stepPathText } from "../format.ts";
import { useAction } from "../requests.ts";
import { ErrorText, Pager } from "../widgets.tsx";
import { ActionButton } from "./action-button.tsx";
import { isActionable, NeedsWorkflow, type NoticeProps } from "./notice.tsx";

const WAITS_A_PAGE = 5;

const kindOf = ({ name, schema }: Wait) => JSON.stringify([name, schema]);

/** The time passes without a write to the store, so nothing else would redraw the notice. */
function useNow(): number {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return now;
}

export function Waits({ run, refresh, offset }: NoticeProps & { offset: number }) {
  const now = useNow();
  const waits = run.waits.filter(({ kind }) => kind !== "answer");
  // A signal goes to the first wait that it fits, so of several equal waits only the first gets a form.
  const signals = waits.filter(({ kind, until = Infinity }) => kind === "signal" && until > now);
  const withForm = new Set(groupBy(signals, kindOf).flatMap((equal) => equal.slice(0, 1)));
  const shown = [...withForm, ...waits.filter((wait) => !withForm.has(wait))].slice(offset, offset + WAITS_A_PAGE);
  return (
    <>
      {(waits.length > WAITS_A_PAGE || offset > 0) && (
        <section class="notice paused waits" aria-label="Waits">
          <header>
            <h3>{plural(waits.length, "wait")}</h3>
            <Pager
              offset={offset}
              size={WAITS_A_PAGE}
              total={waits.length}
              onMove={(wait) => changeAddress({ wait: wait || undefined })}
            />
          </header>
        </section>
      )}
      {shown.map((wait) => (
        <article key={JSON.stringify([run.steps, wait])} class="notice paused" aria-label={`Wait ${wait.name}`}>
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
            {withForm.has(wait) ? (
              <SignalForm {...{ run, refresh, wait }} />
            ) : (
              signals.includes(wait) && <p class="muted">An earlier wait gets the next signal of this name.</p>
            )}
          </div>
        </article>
      ))}
      {run.wakeAt !== undefined && run.wakeAt <= now && <Due key={run.tag} run={run} refresh={refresh} />}
    </>
  );
}

function SignalForm({ run, refresh, wait }: NoticeProps & { wait: Wait }) {
  const keptAs = `${run.id} signal ${kindOf(wait)}`;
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
