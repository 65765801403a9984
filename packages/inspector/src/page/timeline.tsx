// A run's steps as a tree. Only the rows in view are rendered, so its length does not matter.
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Row, RunView } from "../views.ts";
import { count, duration, number, placeText } from "./format.ts";
import { StatusIcon } from "./parts.tsx";

const HEIGHT = 30;
/** A step with more rows inside it than this starts folded. */
const MOST_UNFOLDED = 24;

interface Props {
  run: RunView;
  chosen: Row | undefined;
  following: boolean;
  onChoose: (row?: Row) => void;
}

interface Line {
  row: Row;
  /** Absent when there is nothing to unfold. */
  open: boolean | undefined;
}

function linesOf(rows: readonly Row[], folds: ReadonlyMap<number, boolean>, chosen: number): Line[] {
  const lines: Line[] = [];
  for (let index = 0; index < rows.length; ) {
    const row = rows[index] as Row;
    let end = index + 1;
    while ((rows[end]?.depth ?? 0) > row.depth) end++;
    const inside = end - index - 1;
    const holdsChosen = index < chosen && chosen < end;
    const open = inside ? holdsChosen || (folds.get(row.id) ?? inside <= MOST_UNFOLDED) : undefined;
    lines.push({ row, open });
    index = open ? index + 1 : end;
  }
  return lines;
}

export function Timeline({ run, chosen, following, onChoose }: Props) {
  const [folds, setFolds] = useState(new Map<number, boolean>());
  const [top, setTop] = useState(0);
  const [height, setHeight] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  const lines = useMemo(() => linesOf(run.rows, folds, run.rows.indexOf(chosen as Row)), [run.rows, folds, chosen]);
  const slowest = useMemo(() => run.rows.reduce((most, row) => Math.max(most, row.ms ?? 0), 1), [run.rows]);
  const at = lines.findIndex((line) => line.row === chosen);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setHeight(entry?.contentRect.height ?? 0));
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const box = list.current;
    if (!box) return;
    box.scrollTop = Math.min(at * HEIGHT, Math.max(box.scrollTop, (at + 1) * HEIGHT - box.clientHeight));
    setTop(box.scrollTop);
  }, [chosen?.id, height]);

  function fold(row: Row, open: boolean) {
    setFolds(new Map(folds).set(row.id, open));
    onChoose(row);
  }

  function onKeyDown(event: KeyboardEvent) {
    const line = lines[at];
    const page = Math.floor(height / HEIGHT);
    const moves: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      Home: -at,
      End: lines.length,
    };
    const move = moves[event.key];
    if (move !== undefined) onChoose(lines[Math.max(0, Math.min(lines.length - 1, at + move))]?.row);
    else if (line && event.key === "ArrowRight") fold(line.row, true);
    else if (line?.open && event.key === "ArrowLeft") fold(line.row, false);
    else if (line && event.key === "ArrowLeft")
      onChoose(lines.slice(0, at).findLast(({ row }) => row.depth < line.row.depth)?.row ?? line.row);
    else return;
    event.preventDefault();
  }

  function onClick(event: MouseEvent) {
    const target = event.target as Element;
    const line = lines.find(({ row }) => `row-${row.id}` === target.closest(".row")?.id);
    if (line?.open !== undefined && target.closest(".twist")) fold(line.row, !line.open);
    else if (line) onChoose(line.row);
  }

  const first = Math.max(0, Math.floor(top / HEIGHT) - 10);
  return (
    <section class="timeline" aria-label="Timeline">
      <header>
        <h3>Timeline</h3>
        {!following && run.status === "running" && (
          <button type="button" class="link" onClick={() => onChoose()}>
            Follow the run
          </button>
        )}
        <span class="column">time</span>
        <span class="column tokens">tokens</span>
      </header>
      <div
        ref={list}
        class="rows"
        role="tree"
        aria-label="Steps"
        aria-activedescendant={`row-${chosen?.id}`}
        tabIndex={0}
        onScroll={(event) => setTop(event.currentTarget.scrollTop)}
        onKeyDown={onKeyDown}
        onClick={onClick}
      >
        <div style={{ height: `${lines.length * HEIGHT}px`, paddingTop: `${first * HEIGHT}px` }}>
          {lines.slice(first, first + Math.ceil(height / HEIGHT) + 20).map((line) => (
            <StepLine key={line.row.id} {...line} chosen={line.row === chosen} slowest={slowest} />
          ))}
        </div>
      </div>
    </section>
  );
}

function StepLine({ row, open, chosen, slowest }: Line & { chosen: boolean; slowest: number }) {
  const { id, depth, name, status, step, ms, tokens, tools, heals, retries, progress } = row;
  return (
    <div
      id={`row-${id}`}
      class="row"
      role="treeitem"
      tabIndex={-1}
      aria-level={depth + 1}
      aria-selected={chosen}
      aria-expanded={open}
      style={{ height: `${HEIGHT}px` }}
      onFocus={(event) => event.currentTarget.closest<HTMLElement>(".rows")?.focus()}
    >
      <span class="ordinal">{id > 0 && step}</span>
      <span class="twist" style={{ marginLeft: `${Math.min(depth, 8) * 12}px` }} />
      <StatusIcon status={status} />
      <span class="name" title={name}>
        {depth ? placeText([name]) : name}
      </span>
      {progress && <small>{`${number(progress.done)} of ${number(progress.total)}`}</small>}
      {tools && (
        <small class="tools" title={tools.join(", ")}>
          {tools.join(", ")}
        </small>
      )}
      {heals && (
        <small class="tag mended">{`${status === "done" ? "healed" : "healing"}${heals > 1 ? ` ×${heals}` : ""}`}</small>
      )}
      {retries && <small class="tag failed">{count(retries, "retry", "retries")}</small>}
      <span class="column">
        {ms !== undefined && duration(ms)}
        {ms !== undefined && ms >= 1 && <i style={{ width: `${(100 * ms) / slowest}%` }} />}
      </span>
      <span class="column tokens">{tokens && number(tokens)}</span>
    </div>
  );
}
