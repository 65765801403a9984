// A run's steps as a tree. Only the rows in view are rendered, so its length does not matter.
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { RunView, StepRow } from "../../views.ts";
import { plural } from "../format.ts";
import { problemRows } from "./rows.ts";
import { ROW_HEIGHT, TimelineRow } from "./timeline-row.tsx";

/** A step that has more rows inside it than this when it is first shown starts folded. */
const MOST_UNFOLDED = 24;

interface Props {
  run: RunView;
  chosen: StepRow;
  following: boolean;
  onChoose: (row: StepRow) => void;
  onProblem: (row: StepRow) => void;
  onFollow: (on: boolean) => void;
}

/** The rows that are not folded away. It notes in `open` how each step starts, so that none folds by itself later. */
function visibleRows(rows: readonly StepRow[], open: Map<number, boolean>, reveal: StepRow | undefined): StepRow[] {
  const visible: StepRow[] = [];
  const revealAt = reveal ? rows.lastIndexOf(reveal) : -1;
  for (let index = 0; index < rows.length; ) {
    const row = rows[index] as StepRow;
    let end = index + 1;
    while ((rows[end]?.depth ?? 0) > row.depth) end++;
    const inside = end - index - 1;
    if (index < revealAt && revealAt < end) open.set(row.id, true);
    if (inside && !open.has(row.id)) open.set(row.id, inside <= MOST_UNFOLDED);
    visible.push(row);
    index = inside && open.get(row.id) ? index + 1 : end;
  }
  return visible;
}

export function Timeline({ run, chosen, following, onChoose, onProblem, onFollow }: Props) {
  const [open, setOpen] = useState(new Map<number, boolean>());
  const [top, setTop] = useState(0);
  const [height, setHeight] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  // The steps around a row unfold when it is chosen, and can be folded again afterwards.
  const revealed = useRef<number>(undefined);
  const lines = useMemo(
    () => visibleRows(run.rows, open, revealed.current === chosen.id ? undefined : chosen),
    [run.rows, open, chosen],
  );
  revealed.current = chosen.id;
  const slowest = useMemo(() => run.rows.reduce((most, row) => Math.max(most, row.ms ?? 0), 1), [run.rows]);
  const problems = useMemo(() => problemRows(run.rows), [run.rows]);
  const at = lines.lastIndexOf(chosen);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setHeight(entry?.contentRect.height ?? 0));
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, []);

  // Items finish in any order, so rows can appear above those in view. The top row stays where it is.
  const earlier = useRef(lines);
  useLayoutEffect(() => {
    const box = list.current as HTMLElement;
    const was = Math.floor(box.scrollTop / ROW_HEIGHT);
    const id = earlier.current[was]?.id;
    const now = lines[was]?.id === id ? was : lines.findIndex((row) => row.id === id);
    earlier.current = lines;
    if (now < 0 || now === was) return;
    box.scrollTop += (now - was) * ROW_HEIGHT;
    setTop(box.scrollTop);
  }, [lines]);

  useLayoutEffect(() => {
    const box = list.current as HTMLElement;
    const nearest = Math.min(at * ROW_HEIGHT, Math.max(box.scrollTop, (at + 1) * ROW_HEIGHT - box.clientHeight));
    const isJump = Math.abs(nearest - box.scrollTop) > box.clientHeight;
    box.scrollTop = isJump ? at * ROW_HEIGHT - box.clientHeight / 2 : nearest;
    setTop(box.scrollTop);
  }, [chosen.id, following]);

  function fold(row: StepRow, isOpen: boolean) {
    if (open.has(row.id)) setOpen(new Map(open).set(row.id, isOpen));
    onChoose(row);
  }

  function onKeyDown(event: KeyboardEvent) {
    const page = Math.floor(height / ROW_HEIGHT);
    const move = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -at, End: lines.length }[event.key];
    if (move !== undefined) onChoose(lines[Math.max(0, Math.min(lines.length - 1, at + move))] ?? chosen);
    else if (event.key === "ArrowRight") fold(chosen, true);
    else if (event.key === "ArrowLeft" && open.get(chosen.id)) fold(chosen, false);
    else if (event.key === "ArrowLeft") onChoose(lines.find(({ id }) => id === chosen.parent) ?? chosen);
    else return;
    event.preventDefault();
  }

  function onClick(event: MouseEvent) {
    const target = event.target as Element;
    const row = lines.find(({ id }) => `row-${id}` === target.closest(".row")?.id);
    if (row && target.closest(".twist")) fold(row, !open.get(row.id));
    else if (row) onChoose(row);
  }

  const first = Math.max(0, Math.floor(top / ROW_HEIGHT) - 10);
  const priced = run.usage.costUsd !== undefined;
  return (
    <section class="timeline" aria-label="Timeline">
      <header>
        <h3>Timeline</h3>
        {run.status !== "done" && (
          <button
            type="button"
            class="toggle"
            title="Always show the step that is running"
            aria-pressed={following}
            onClick={() => onFollow(!following)}
          >
            Follow
          </button>
        )}
        {problems.length > 0 && (
          <button
            type="button"
            class="toggle failed"
            title="Go to the next step where something went wrong"
            onClick={() => onProblem(problems[(problems.indexOf(chosen) + 1) % problems.length] ?? chosen)}
          >
            {plural(problems.length, "problem")}
          </button>
        )}
        <span class="column">time</span>
        <span class="column">{priced ? "cost" : "tokens"}</span>
      </header>
      <div
        ref={list}
        class="rows"
        role="tree"
        aria-label="Steps"
        aria-activedescendant={`row-${chosen.id}`}
        tabIndex={0}
        onScroll={(event) => setTop(event.currentTarget.scrollTop)}
        onKeyDown={onKeyDown}
        onClick={onClick}
      >
        <div style={{ height: `${lines.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}>
          {lines.slice(first, first + Math.ceil(height / ROW_HEIGHT) + 20).map((row) => (
            <TimelineRow key={row.id} {...{ row, slowest, priced }} open={open.get(row.id)} chosen={row === chosen} />
          ))}
        </div>
      </div>
    </section>
  );
}
