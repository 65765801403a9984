// The list of runs at the side, with its search and filters.
import type { RunStatus } from "@loopwright/engine";
import type { RunList, Setup } from "../../views.ts";
import { type Address, changeAddress, linkTo, linkWith } from "../address.ts";
import { formatNumber, plural } from "../format.ts";
import { Empty, moveFocus, Pager, SearchBox, Select } from "../widgets.tsx";
import { RunRow } from "./run-row.tsx";
import { useSteadyList } from "./steady.ts";

interface Props {
  list: RunList | undefined;
  /** The list, or the one before while it loads. */
  latest: RunList | undefined;
  setup: Setup | undefined;
  address: Address;
  open: string | undefined;
}

const COMMONEST: RunStatus[] = ["running", "paused", "failed", "done"];

/** In a narrow window the run is below the list, where a person would not see that it had opened. */
function revealMain(event: MouseEvent): void {
  if ((event.target as Element).closest("a")) scrollTo({ top: document.querySelector("main")?.offsetTop ?? 0 });
}

export function Runs({ list, latest, setup, address, open }: Props) {
  const { search = "", status = "", workflow = "", view } = address;
  const offset = Number(address.offset ?? 0);
  const filter = JSON.stringify([search, status, workflow, offset]);
  const { rows, waiting, showLatest } = useSteadyList(list, filter, open);
  const { counts, size = 0, workflow: own } = latest ?? {};
  const narrow = (change: Address) => changeAddress({ ...change, offset: undefined });

  const byStatus = Object.entries(counts ?? {}) as [RunStatus, number][];
  const all = byStatus.reduce((sum, [, n]) => sum + n, 0);
  const total = status ? (counts?.[status as RunStatus] ?? 0) : all;
  const workflows = [
    ...new Set([...(setup?.workflows ?? []), ...rows.map(({ run }) => run.workflow), workflow]),
  ].filter(Boolean);
  const tabStop = rows.some(({ run }) => run.id === open) ? open : rows[0]?.run.id;
  const isChoosing = view === "compare" && address.with === undefined;
  const listed = rows.filter(({ outdated }) => !outdated).length;
  const gone = rows.length - listed;
  const count = `${listed < total ? `${formatNumber(listed)} of ` : ""}${plural(total, "run")}${gone ? `, ${gone} outdated` : ""}`;
  const summary = isChoosing ? "Choose a run to compare with" : count;

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: a link that is followed by keyboard sends a click too
    <nav class={view === "compare" ? "side comparing" : "side"} aria-label="Runs" onClick={revealMain}>
      <h1>
        <img src="icon.svg" alt="" /> Loopwright <span class="muted">inspector</span>
      </h1>
      <div class="buttons">
        {setup?.own && (
          <a class="button" href={linkTo({ view: "start" })} aria-current={view === "start"}>
            {setup.own.isAgent ? "New chat" : "New run"}
          </a>
        )}
        {setup?.own && (
          <a class="button" href="desk">
            Desk
          </a>
        )}
        <a class="button" href={linkTo({ view: "report" })} aria-current={view === "report"}>
          Evaluation
        </a>
        {setup?.hasMemories && (
          <a class="button" href={linkTo({ view: "memories" })} aria-current={view === "memories"}>
            Memories
          </a>
        )}
      </div>
      <SearchBox label="Search inputs and ids" value={search} onChoose={(search) => narrow({ search })} />
      <Select
        label="Workflow"
        value={workflow}
        options={[["", "All workflows"], ...workflows.sort().map((name) => [name, name] as const)]}
        onChoose={(workflow) => narrow({ workflow })}
      />
      {/* Every status keeps its cell, so that a new one does not push the list down. */}
      <div class="chips">
        <button type="button" aria-pressed={!status} onClick={() => narrow({ status: "" })}>
          all <b>{formatNumber(all)}</b>
        </button>
        {byStatus
          .sort(([a], [b]) => Number(COMMONEST.includes(b)) - Number(COMMONEST.includes(a)))
          .map(([name, n]) => (
            <button
              type="button"
              key={name}
              class={n ? "" : "none"}
              aria-pressed={status === name}
              onClick={() => narrow({ status: name })}
            >
              {name} <b>{formatNumber(n)}</b>
            </button>
          ))}
      </div>
      <div class="summary">
        <span class="muted">{list ? summary : search ? "Searching…" : "Loading…"}</span>
        {(waiting > 0 || gone > 0) && (
          <button type="button" class="link" onClick={showLatest}>
            {waiting ? `Show ${formatNumber(waiting)}${waiting === size ? "+" : ""} new` : "Update the list"}
          </button>
        )}
      </div>
      <ul key={filter} aria-busy={!list} onKeyDown={moveFocus}>
        {rows.map(({ run, outdated }) => (
          <li key={run.id} class={outdated ? "outdated" : ""}>
            <a
              href={isChoosing ? linkWith({ with: run.id }) : linkTo({ run: run.id })}
              aria-current={run.id === open}
              tabIndex={run.id === tabStop ? 0 : -1}
            >
              <RunRow run={run} isOwn={run.workflow === own} />
            </a>
          </li>
        ))}
      </ul>
      {list && !rows.length && (status || search || workflow) && <Empty title="No run matches" />}
      {latest && (
        <Pager {...{ offset, size, total }} onMove={(offset) => changeAddress({ offset: offset || undefined })} />
      )}
    </nav>
  );
}
