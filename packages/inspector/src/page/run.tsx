// One run: its figures, what it waits for, its graph and timeline, and the chosen step.
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Row, RunView } from "../views.ts";
import { count, duration, number, samePlace } from "./format.ts";
import { GraphPicture } from "./graph.tsx";
import { Notices } from "./notices.tsx";
import { Pending } from "./parts.tsx";
import { linkTo } from "./place.ts";
import { Offline, useLoaded } from "./requests.ts";
import { StepDetail } from "./step.tsx";
import { Timeline } from "./timeline.tsx";

export function Run({ id, row, onStatus }: { id: string; row: number | undefined; onStatus: () => void }) {
  const [actions, setActions] = useState(0);
  const loaded = useLoaded<RunView>("run", { id }, { every: 400, version: actions });
  const run = loaded.value;
  useEffect(() => {
    if (!run) return;
    document.title = `${run.workflow} · ${run.status} · Loopwright`;
    onStatus();
  }, [run?.status]);
  const paths = useMemo(() => pathsOf(run?.rows ?? []), [run?.rows]);
  if (!run) return <Pending of={loaded} />;

  // Until a step is chosen, the page follows the newest.
  const chosen = run.rows.find(({ id }) => id === row) ?? run.rows.findLast(({ depth }) => depth === 0);
  const choose = (row?: Row) => location.replace(linkTo(id, row?.id));
  const path = (chosen && paths.get(chosen)) ?? [];
  const visitNext = (wanted: readonly string[]) => {
    const visits = run.rows.filter((row) => samePlace(paths.get(row) ?? [], wanted));
    if (visits.length) choose(visits[(visits.indexOf(chosen as Row) + 1) % visits.length]);
  };

  return (
    <>
      <Heading run={run} />
      {loaded.error && !(loaded.error instanceof Offline) && <p class="lost">{loaded.error.message}</p>}
      <Notices run={run} onAct={() => setActions(actions + 1)} />
      <div class="panes">
        <div class="overview">
          <GraphPicture run={run} chosen={path} onChoose={visitNext} />
          <Timeline run={run} chosen={chosen} following={row === undefined} onChoose={choose} />
        </div>
        {chosen && <StepDetail run={run} row={chosen} path={path} />}
      </div>
    </>
  );
}

function pathsOf(rows: readonly Row[]): Map<Row, string[]> {
  let path: string[] = [];
  const paths = new Map<Row, string[]>();
  for (const row of rows.slice(1)) {
    path = [...path.slice(0, row.depth), row.name];
    paths.set(row, path);
  }
  return paths;
}

function Heading({ run }: { run: RunView }) {
  const { totalTokens, requests } = run.usage;
  const worked = run.rows.reduce((sum, row) => sum + (row.depth ? 0 : (row.ms ?? 0)), 0);
  const figures = [
    ["Steps", number(run.steps)],
    ["Time in steps", run.steps && duration(worked)],
    ["Model calls", requests && number(requests)],
    ["Tokens", totalTokens && number(totalTokens)],
  ];
  return (
    <header class="heading">
      <div>
        <h2>
          {run.workflow}{" "}
          <span class={`tag ${run.status}`} role="status">
            {run.status}
          </span>
        </h2>
        <p class="muted">
          <code>{run.id}</code> ·{" "}
          {new Date(run.createdAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
          {run.forkedFrom && (
            <>
              {" · forked from "}
              <a href={linkTo(run.forkedFrom.id)}>{run.forkedFrom.id}</a> after {count(run.forkedFrom.after, "step")}
            </>
          )}
        </p>
      </div>
      <dl>
        {figures
          .filter(([, value]) => value)
          .map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
      </dl>
    </header>
  );
}
