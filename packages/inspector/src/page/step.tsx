// The chosen step: what it did, what it changed, and the state that it left.
import type { JsonObject } from "loopwright";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Activity, ChangeView, Page, Row, RunView } from "../views.ts";
import { ActivityCard } from "./activity.tsx";
import { ForkDialog } from "./fork.tsx";
import { count, duration, pathText, placeText } from "./format.ts";
import { JsonTree } from "./json-tree.tsx";
import { LongText, Pager, Pending, StatusIcon } from "./parts.tsx";
import { useLoaded } from "./requests.ts";

interface Props {
  run: RunView;
  row: Row;
  path: readonly string[];
}

/** A finished step never changes, so it is loaded once. */
const versionOf = ({ run, row }: Props) => (row.next === undefined ? run.tag : "finished");

export function StepDetail(props: Props) {
  const { run, row, path } = props;
  const [tab, setTab] = useState<"work" | "state">("work");
  const [forking, setForking] = useState<Row>();
  const shown = row.id === 0 ? "state" : tab;
  const facts = [
    row.id > 0 && row.step && `step ${row.step}`,
    row.ms !== undefined && duration(row.ms),
    row.tokens && count(row.tokens, "token"),
    row.next !== undefined && `next: ${row.next}`,
  ];
  return (
    <section class="detail" aria-label="Step">
      <header>
        <StatusIcon status={row.status} />
        <h3>{placeText(path) || row.name}</h3>
        <span class="muted">{facts.filter(Boolean).join(" · ")}</span>
        {run.canAct && row.step !== undefined && row.next !== undefined && (
          <button type="button" onClick={() => setForking(row)}>
            Fork from here…
          </button>
        )}
      </header>
      <div class="tabs">
        <button type="button" aria-pressed={shown === "work"} disabled={row.id === 0} onClick={() => setTab("work")}>
          Activity
        </button>
        <button type="button" aria-pressed={shown === "state"} onClick={() => setTab("state")}>
          State
        </button>
      </div>
      <div class="content" key={`${row.id} ${shown}`}>
        {shown === "work" ? <Work {...props} /> : <State {...props} />}
      </div>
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

function usePages<T>(name: string, props: Props) {
  const [offset, onMove] = useState(0);
  const query = { id: props.run.id, row: props.row.id, offset };
  return { ...useLoaded<Page<T>>(name, query, { version: versionOf(props) }), offset, onMove };
}

function Paged<T>(props: {
  title: string;
  pages: ReturnType<typeof usePages<T>>;
  children: (item: T) => ComponentChildren;
}) {
  const { value, offset, onMove } = props.pages;
  if (!value) return <Pending of={props.pages} />;
  const { items, total, size } = value;
  if (!total) return null;
  return (
    <>
      <h4>{props.title}</h4>
      <Pager {...{ offset, total, size, onMove }} shown={items.length} more={offset + size < total} />
      {items.map(props.children)}
    </>
  );
}

function Work(props: Props) {
  const { row, path } = props;
  const activity = usePages<Activity>("activity", props);
  const changes = usePages<ChangeView>("changes", props);
  const idle = activity.value?.total === 0;
  const unchanged = changes.value?.total === 0;
  return (
    <>
      <Paged title="What happened" pages={activity}>
        {(item) => <ActivityCard key={item.seq} item={item} depth={path.length} live={row.status === "running"} />}
      </Paged>
      <Paged title="What changed" pages={changes}>
        {(change) => <Change key={change.op + pathText(change.path)} change={change} />}
      </Paged>
      {unchanged && row.next !== undefined && <p class="muted">This step changed nothing in the state.</p>}
      {unchanged && idle && row.next === undefined && <p class="muted">Nothing has been recorded for this step.</p>}
    </>
  );
}

function Change({ change: { op, path, inline, pieces } }: { change: ChangeView }) {
  return (
    <article class="card">
      <header>
        <span class="tag">{op}</span>
        <code>{pathText(path)}</code>
      </header>
      <pre class={inline ? "padded" : "blocks"}>
        {pieces.map(({ text, mark }, index) => {
          const Mark = mark === "added" ? "ins" : mark === "removed" ? "del" : "span";
          return (
            <Mark key={index}>
              <LongText text={text} />
            </Mark>
          );
        })}
      </pre>
    </article>
  );
}
