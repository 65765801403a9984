// The facts that agents have saved about users, and a way to delete them.
import { useState } from "preact/hooks";
import type { Fact, Forgotten, Page } from "../../views.ts";
import { ActionButton } from "../actions/action-button.tsx";
import { linkTo } from "../address.ts";
import { dateText, plural } from "../format.ts";
import { useAction, useLoaded } from "../requests.ts";
import { CloseButton, Dialog, Empty, ErrorText, Pager, Pending, SearchBox } from "../widgets.tsx";

/** One fact, or with no `id` all of a user's. */
type Chosen = Pick<Fact, "user"> & Partial<Fact>;

export function Memories() {
  const [filter, setFilter] = useState({ user: "", offset: 0 });
  const [chosen, setChosen] = useState<Chosen>();
  const [forgotten, setForgotten] = useState<Forgotten>();
  const facts = useLoaded<Page<Fact>>("memories", filter, { every: 5000 });
  const { user, offset } = filter;
  const page = facts.value;

  function onForgotten(outcome: Forgotten) {
    setForgotten(outcome);
    setChosen(undefined);
    setFilter({ user, offset: 0 });
  }

  return (
    <div class="memories">
      <h2>
        Memories <small class="muted">{page && plural(page.total, "fact")}</small>
      </h2>
      <div class="buttons">
        <SearchBox label="A user's whole id" value={user} onChoose={(user) => setFilter({ user, offset: 0 })} />
        {user && !!page?.total && (
          <button type="button" onClick={() => setChosen({ user })}>
            Forget all…
          </button>
        )}
      </div>
      {forgotten && <Outcome {...forgotten} />}
      {!page && <Pending of={facts} />}
      {page?.total === 0 && <Empty title={user ? "Nothing is saved about this user" : "No memories"} />}
      <ul>
        {page?.items.map((fact) => (
          <li key={`${fact.id} ${fact.user}`}>
            <p>{fact.text}</p>
            <small class="muted">{`${fact.user} · ${dateText(fact.savedAt)}`}</small>
            <button type="button" onClick={() => setChosen(fact)}>
              Forget…
            </button>
          </li>
        ))}
      </ul>
      {page && (
        <Pager offset={offset} size={page.size} total={page.total} onMove={(offset) => setFilter({ user, offset })} />
      )}
      {chosen && (
        <ForgetDialog {...{ chosen, onForgotten }} refresh={facts.reload} onClose={() => setChosen(undefined)} />
      )}
    </div>
  );
}

interface DialogProps {
  chosen: Chosen;
  onForgotten(outcome: Forgotten): void;
  refresh(): Promise<void>;
  onClose(): void;
}

function ForgetDialog({ chosen: { user, id, text }, onForgotten, refresh, onClose }: DialogProps) {
  const forget = useAction("memories/forget", (_, reply) => onForgotten(reply as Forgotten), refresh);
  return (
    <Dialog title={text === undefined ? `Forget everything about ${user}?` : "Forget this fact?"} onClose={onClose}>
      {text && <p>{text}</p>}
      <p class="muted">This cannot be undone.</p>
      <ErrorText text={forget.error?.message} />
      <div class="buttons">
        <CloseButton>Keep it</CloseButton>
        <ActionButton busy={forget.busy} onAct={() => forget.send(() => ({ user, id }))}>
          Forget
        </ActionButton>
      </div>
    </Dialog>
  );
}

function Outcome({ count, runs, command }: Forgotten) {
  return (
    <div class="forgotten" role="status">
      <strong>Deleted {plural(count, "fact")}.</strong>
      {command && (
        <>
          <p>
            These stored runs still hold the text:
            {runs.map((run) => (
              <a key={run} href={linkTo({ run })}>
                {run}
              </a>
            ))}
          </p>
          <p>
            To delete them, run this with the same store: <code>{command}</code>
          </p>
        </>
      )}
    </div>
  );
}
