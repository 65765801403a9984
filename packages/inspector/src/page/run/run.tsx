// One run: its figures, its graph and timeline, the chosen step, and what it waits for.
import { useEffect, useRef } from "preact/hooks";
import type { RunView, StepRow } from "../../views.ts";
import { Notices } from "../actions/notices.tsx";
import { type Address, changeAddress } from "../address.ts";
import { samePath } from "../format.ts";
import { Offline, request, useLoaded } from "../requests.ts";
import { StepDetail } from "../step/step.tsx";
import { Compare } from "../views/compare.tsx";
import { Pending } from "../widgets.tsx";
import { GraphPicture } from "./graph.tsx";
import { Heading } from "./heading.tsx";
import { pathAt, rowToFollow, rowToOpen, withChanges } from "./rows.ts";
import { Timeline } from "./timeline.tsx";

async function update(old: RunView): Promise<RunView | undefined> {
  const view = await request<RunView>("run", { id: old.id, known: old.tag, since: old.cursor });
  return view?.partial ? { ...view, rows: withChanges(old.rows, view.rows) } : view;
}

export function Run({ id, address, onStatus }: { id: string; address: Address; onStatus: () => void }) {
  const loaded = useLoaded<RunView>("run", { id }, { every: 400, update });
  const run = loaded.value;
  useEffect(() => {
    if (!run) return;
    document.title = `${run.workflow} · ${run.status} · Loopwright`;
    onStatus();
  }, [run?.status]);
  const openedOn = useRef<number>(undefined);
  if (!run) return <Pending of={loaded} />;

  // The selection stays where it was when the run was opened, unless the person chooses a step or chooses to follow.
  const { rows } = run;
  const following = address.follow !== undefined;
  if (following) openedOn.current = rowToFollow(rows)?.id;
  openedOn.current ??= rowToOpen(rows)?.id;
  const indexOf = (wanted: number | undefined) => rows.findLastIndex((row) => row.id === wanted);
  const named = following || address.row === undefined ? -1 : indexOf(Number(address.row));
  const index = named >= 0 ? named : indexOf(openedOn.current);
  const chosen = rows[index] as StepRow;
  const path = pathAt(rows, index);

  const isAgent = rows[0]?.conversation !== undefined;
  const view = address.view ?? (isAgent && address.row === undefined ? "conversation" : "activity");
  const choose = (row: StepRow) =>
    changeAddress({ row: row.id, follow: undefined, answer: undefined, view: view === "state" ? view : undefined });
  function explain(row: StepRow) {
    const answer = row.status === "failed" ? undefined : row.firstDoubted;
    changeAddress({ row: row.id, follow: undefined, answer, view: answer === undefined ? "activity" : "source" });
  }
  const follow = (on: boolean) => changeAddress({ follow: on ? 1 : undefined, row: on ? undefined : chosen.id, view });

  function visitNext(wanted: readonly string[]) {
    const visits = rows.filter((row, at) => row.name === wanted.at(-1) && samePath(pathAt(rows, at), wanted));
    const next = visits[(visits.indexOf(chosen) + 1) % visits.length];
    if (next) choose(next);
  }
  const stopFollowing = () => following && follow(false);
  // A press on a box itself, and not on something in it, is a press on its scroll bar.
  const onPointerDown = ({ target }: Event) => (target as Element).matches(".rows, .content") && stopFollowing();

  return (
    <>
      <Heading run={run} refresh={loaded.reload} />
      {loaded.error && !(loaded.error instanceof Offline) && <p class="lost">{loaded.error.message}</p>}
      {view === "compare" ? (
        <Compare key={address.with} run={run} other={address.with} />
      ) : (
        <div
          class={`panes showing-${view}`}
          onWheel={stopFollowing}
          onTouchMove={stopFollowing}
          onPointerDown={onPointerDown}
        >
          {view !== "source" && (
            <div class="overview">
              <GraphPicture run={run} chosen={path} onChoose={visitNext} />
              <Timeline
                run={run}
                chosen={chosen}
                following={following}
                onChoose={choose}
                onProblem={explain}
                onFollow={follow}
              />
            </div>
          )}
          <StepDetail run={run} row={chosen} path={path} view={view} address={address} />
        </div>
      )}
      {view !== "compare" && <Notices run={run} refresh={loaded.reload} address={address} />}
    </>
  );
}
