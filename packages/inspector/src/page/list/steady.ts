// Keeps the rows of the list where they are while the store changes, so that a click lands on the run that was read.
import type { RunSummary } from "@loopwright/engine";
import { useRef, useState } from "preact/hooks";
import type { RunList } from "../../views.ts";

/** The rows change only when `filter` does, when they are asked to, or to show the open run. Each is updated in place. */
export function useSteadyList(list: RunList | undefined, filter: string, open: string | undefined) {
  const shown = useRef({ filter, open, runs: [] as RunSummary[] });
  const [, setVersion] = useState(0);
  const latest = new Map(list?.runs.map((run) => [run.id, run]));
  const held = shown.current;
  const isShown = (id: string) => held.runs.some((run) => run.id === id);
  // A run that the person has just started or forked is open before it is listed.
  const hasOpened = open !== held.open && open !== undefined && latest.has(open);

  if (list && (held.filter !== filter || held.runs.length === 0 || (hasOpened && !isShown(open)))) {
    Object.assign(held, { filter, runs: list.runs });
  }
  if (hasOpened) held.open = open;
  held.runs = held.runs.map((run) => latest.get(run.id) ?? run);

  const oldest = list?.more ? (list.runs.at(-1)?.createdAt ?? 0) : 0;
  // Newer runs can push one off the page without changing it.
  const isOutdated = (run: RunSummary) =>
    !!list && !latest.has(run.id) && (run.createdAt > oldest || run.status === "running");
  return {
    /** `outdated` marks a run that has left the filter, or whose status is no longer known. */
    rows: held.runs.map((run) => ({ run, outdated: isOutdated(run) })),
    /** How many runs of the latest list are not shown yet. */
    waiting: [...latest.keys()].filter((id) => !isShown(id)).length,
    showLatest() {
      held.runs = [];
      setVersion((version) => version + 1);
    },
  };
}
