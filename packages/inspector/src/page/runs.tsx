// The list of runs at the side.
import type { RunStatus, RunSummary } from "loopwright";
import { useRef } from "preact/hooks";
import type { RunList } from "../views.ts";
import { ago, count } from "./format.ts";
import { Empty, Pager, StatusIcon } from "./parts.tsx";
import { linkTo } from "./place.ts";
import { type Loaded, useLoaded } from "./requests.ts";

export interface Filter {
  status: RunStatus | "";
  prefix: string;
  offset: number;
}

interface Props {
  list: Loaded<RunList>;
  filter: Filter;
  onFilter: (filter: Filter) => void;
  open: string | undefined;
}

export function Runs({ list, filter, onFilter, open }: Props) {
  // The last list stays while the next loads, so that the button just pressed keeps the focus.
  const last = useRef(list.value);
  last.current = list.value ?? last.current;
  const { runs = [], counts = {}, more = false, workflow, size = 0 } = last.current ?? {};
  const narrow = (change: Partial<Filter>) => onFilter({ ...filter, ...change, offset: 0 });
  const present = (Object.entries(counts) as [RunStatus, number][]).filter(([name, n]) => n || name === filter.status);
  const stop = runs.some((run) => run.id === open) ? open : runs[0]?.id;

  return (
    <nav class="side" aria-label="Runs">
      <h1>
        <img src="icon.svg" alt="" /> Loopwright <span class="muted">inspector</span>
      </h1>
      <input
        type="search"
        aria-label="Find a run by the start of its id"
        placeholder="Find by id…"
        value={filter.prefix}
        onInput={(event) => narrow({ prefix: event.currentTarget.value })}
      />
      <div class="chips">
        <button type="button" aria-pressed={!filter.status} onClick={() => narrow({ status: "" })}>
          all
        </button>
        {present.map(([status, n]) => (
          <button type="button" key={status} aria-pressed={filter.status === status} onClick={() => narrow({ status })}>
            {status} <b>{n > 99 ? "99+" : n}</b>
          </button>
        ))}
      </div>
      <ul key={filter.offset} onKeyDown={moveFocus}>
        {runs.map((run) => (
          <li key={run.id}>
            <a href={linkTo(run.id)} aria-current={run.id === open} tabIndex={run.id === stop ? 0 : -1}>
              <StatusIcon status={run.status} />
              <strong>{run.workflow}</strong>
              <time title={new Date(run.createdAt).toLocaleString()}>{ago(run.createdAt)}</time>
              <code>{run.id}</code>
              <small>{count(run.steps, "step")}</small>
              {run.workflow === workflow && run.status !== "done" && run.status !== "running" && <Flag run={run} />}
            </a>
          </li>
        ))}
        {list.value && !runs.length && (filter.status || filter.prefix) && <Empty title="No run matches" />}
      </ul>
      <Pager
        offset={filter.offset}
        shown={runs.length}
        size={size}
        more={more}
        onMove={(offset) => onFilter({ ...filter, offset })}
      />
    </nav>
  );
}

function Flag({ run }: { run: RunSummary }) {
  const problem = useLoaded<{ problem?: string }>("problem", { id: run.id }, { version: run.revision }).value?.problem;
  return problem ? (
    <em class="tag failed" title={problem}>
      cannot resume
    </em>
  ) : null;
}

/** The list is one stop for the Tab key; the arrows move inside it. */
function moveFocus(event: KeyboardEvent) {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  event.preventDefault();
  const item = (event.target as Element).closest("li");
  (event.key === "ArrowDown" ? item?.nextElementSibling : item?.previousElementSibling)?.querySelector("a")?.focus();
}
