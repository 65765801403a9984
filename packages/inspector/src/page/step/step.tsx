// The chosen step, with a tab for each way to look at it.
import type { JsonObject } from "@loopwright/base";
import { useState } from "preact/hooks";
import type { ActivityPage, ChangeView, Page, RunView, StepRow } from "../../views.ts";
import { ForkDialog } from "../actions/fork.tsx";
import { type Address, changeAddress } from "../address.ts";
import { confidenceText, cost, duration, joinFacts, plural, stepPathText } from "../format.ts";
import { useLoaded } from "../requests.ts";
import { ChangeCard } from "../values/diff.tsx";
import { JsonTree } from "../values/json-tree.tsx";
import { ConversationView } from "../views/conversation.tsx";
import { Grounded } from "../views/grounded.tsx";
import { Paged, Pending, StatusIcon } from "../widgets.tsx";
import { ActivityCard, FailureCard } from "./activity.tsx";

interface Props {
  run: RunView;
  row: StepRow;
  path: readonly string[];
}

/** A finished step never changes, so it is loaded once. */
const versionOf = ({ run, row }: Props) => (row.next === undefined ? run.tag : "finished");

export function StepDetail({ view, address, ...props }: Props & { view: string; address: Address }) {
  const { run, row, path } = props;
  const [forking, setForking] = useState<StepRow>();
  const tabs = [
    ...(row.conversation === undefined ? [] : [["conversation", "Conversation"]]),
    ...(row.id === 0 ? [] : [["activity", "Activity"]]),
    ...(row.grounded ? [["source", "Answer and source"]] : []),
    ["state", "State"],
  ];
  const shown = tabs.some(([name]) => name === view) ? view : row.id === 0 ? "state" : "activity";
  const about = joinFacts(
    row.id > 0 && row.step && `step ${row.step}`,
    row.answeredBy && `answered by ${row.answeredBy}`,
    confidenceText(row.confidence),
    row.ms !== undefined && duration(row.ms),
    row.tokens && plural(row.tokens, "token"),
    cost(row),
    row.next !== undefined && `next: ${row.next}`,
  );
  return (
    <section class="detail" aria-label="Step">
      <header>
        <StatusIcon status={row.status} />
        <h3>{stepPathText(path) || row.name}</h3>
        <span class="muted" title={about}>
          {about}
        </span>
        {run.canAct && row.step !== undefined && row.next !== undefined && (
          <button type="button" onClick={() => setForking(row)}>
            Fork from here…
          </button>
        )}
      </header>
      <div class="tabs">
        {tabs.map(([name, label]) => (
          <button
            type="button"
            key={name}
            aria-pressed={shown === name}
            onClick={() => changeAddress({ view: name, row: row.id })}
          >
            {label}
          </button>
        ))}
      </div>
      {shown === "conversation" ? (
        <ConversationView
          key={row.conversation}
          run={run}
          agent={row.conversation ?? 0}
          following={address.follow !== undefined}
        />
      ) : shown === "source" ? (
        <Grounded key={row.id} run={run} row={row} index={Number(address.answer ?? 0)} />
      ) : (
        <div class="content" key={`${row.id} ${shown}`}>
          {shown === "activity" ? <Work {...props} /> : <State {...props} />}
        </div>
      )}
      {forking && <ForkDialog run={run} row={forking} onClose={() => setForking(undefined)} />}
    </section>
  );
}

function State(props: Props) {
  const { run, row } = props;
  const state = useLoaded<JsonObject>("state", { id: run.id, row: row.id }, { version: versionOf(props) });
  if (!state.value) return <Pending of={state} />;
  const when = row.id === 0 ? "At the start" : row.next === undefined ? "Before this step" : "After this step";
  return (
    <>
      <h4>{when}</h4>
      <div class="card padded">
        <JsonTree value={state.value} />
      </div>
    </>
  );
}

function usePages<P>(name: string, props: Props) {
  const [offset, onMove] = useState(0);
  const loaded = useLoaded<P>(name, { id: props.run.id, row: props.row.id, offset }, { version: versionOf(props) });
  return { loaded, page: loaded.latest, offset, onMove };
}

function Work(props: Props) {
  const { row, path } = props;
  const activity = usePages<ActivityPage>("activity", props);
  const changes = usePages<Page<ChangeView>>("changes", props);
  if (!activity.page) return <Pending of={activity.loaded} />;
  if (!changes.page) return <Pending of={changes.loaded} />;
  const { failure } = activity.page;
  const isEmpty = !activity.page.total && !changes.page.total && !failure;
  return (
    <>
      {failure && <FailureCard title={row.handled ? "It failed, and onError took over" : "It failed"} {...failure} />}
      {row.cancelled && <p class="muted">It was cancelled, because other work beside it failed.</p>}
      {activity.page.total > 0 && <h4>What happened</h4>}
      <Paged {...activity} page={activity.page}>
        {(item, index) => {
          const isShownAbove = item.kind === "failure" && item.error.message === failure?.error.message && !row.retries;
          return (
            !isShownAbove && <ActivityCard key={activity.offset + index} item={item} row={row} depth={path.length} />
          );
        }}
      </Paged>
      {changes.page.total > 0 && <h4>What changed</h4>}
      <Paged {...changes} page={changes.page}>
        {(change) => <ChangeCard key={change.op + JSON.stringify(change.path)} change={change} />}
      </Paged>
      {!changes.page.total && row.next !== undefined && <p class="muted">This step changed nothing in the state.</p>}
      {isEmpty && row.next === undefined && <p class="muted">Nothing has been recorded for this step.</p>}
    </>
  );
}
