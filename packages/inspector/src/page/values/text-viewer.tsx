// A text of any length in a box of its own, with a search and a strip that shows where the marks are.
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { formatNumber } from "../format.ts";
import { findAll, overlaps, type Range } from "./find.ts";
import { type Mark, Marked } from "./marked.tsx";

const BLOCK = 4000;
const MOST_MATCHES = 1000;
const NO_MARKS: readonly Mark[] = [];

interface Props {
  text: string;
  /** What the text is, for the names of the controls. */
  label: string;
  marks?: readonly Mark[];
  /** The range to highlight and scroll to. */
  chosen?: Range | undefined;
  /** The search to begin with. A change of it, or of `chosen`, replaces what was typed. */
  search?: string;
  /** For a tool's result, the part that the model was not sent. */
  unseen?: Range | undefined;
  onMarkClick?: (offset: number) => void;
}

/** The browser lays out only the blocks that are in view. They end at line breaks, or else at spaces, where they can. */
function blocksOf(text: string): Range[] {
  const blocks: Range[] = [];
  for (let start = 0; start < text.length; ) {
    const ahead = text.slice(start + BLOCK, start + 2 * BLOCK);
    const extra = ahead.indexOf("\n") + 1 || ahead.indexOf(" ") + 1 || (/^[\udc00-\udfff]/.test(ahead) ? 1 : 0);
    const end = ahead.length < BLOCK ? text.length : start + BLOCK + extra;
    blocks.push({ start, end });
    start = end;
  }
  return blocks;
}

export function TextViewer({ text, label, marks = NO_MARKS, chosen, search: given = "", unseen, onMarkClick }: Props) {
  const [{ search, at }, setFind] = useState({ search: given, at: 0 });
  useLayoutEffect(() => setFind({ search: given, at: 0 }), [given, chosen]);
  const blocks = useMemo(() => blocksOf(text), [text]);
  const matches = useMemo(() => findAll(text, search, MOST_MATCHES), [text, search]);
  const target = matches[at] ?? chosen;
  const all = useMemo(
    () => [
      ...marks,
      ...(unseen ? [{ ...unseen, class: "unseen" }] : []),
      ...matches.map((match, index) => ({ ...match, class: index === at ? "match current" : "match" })),
      ...(chosen ? [{ ...chosen, class: "chosen" }] : []),
    ],
    [marks, unseen, matches, at, chosen],
  );

  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => scrollTo(box.current, target), [target]);
  // A block out of view has only a guessed height, so those around the target are laid out before it is scrolled to.
  const isNearTarget = ({ start, end }: Range) =>
    !!target && start - BLOCK < target.start && target.start < end + BLOCK;

  const move = (by: number) =>
    matches.length > 0 && setFind({ search, at: (at + by + matches.length) % matches.length });
  const total = `${formatNumber(matches.length)}${matches.length === MOST_MATCHES ? "+" : ""}`;
  return (
    <div class="viewer">
      <div class="find">
        <input
          type="search"
          aria-label={`Find in the ${label}`}
          placeholder={`Find in the ${label}…`}
          maxLength={200}
          value={search}
          onInput={(event) => setFind({ search: event.currentTarget.value, at: 0 })}
          onKeyDown={(event) => event.key === "Enter" && move(event.shiftKey ? -1 : 1)}
        />
        <small class="muted" aria-live="polite">
          {!search.trim()
            ? `${formatNumber(text.length)} characters`
            : matches.length
              ? `${formatNumber(at + 1)} of ${total}`
              : "No match"}
        </small>
        <button type="button" aria-label="Previous match" disabled={!matches.length} onClick={() => move(-1)}>
          ↑
        </button>
        <button type="button" aria-label="Next match" disabled={!matches.length} onClick={() => move(1)}>
          ↓
        </button>
      </div>
      {unseen && (
        <p class="unseen-note" aria-live="polite">
          {overlaps(matches[at], unseen)
            ? "The model did not see this match."
            : "The model did not see the shaded part."}
        </p>
      )}
      <div class="pages">
        {/* biome-ignore lint/a11y: the keyboard chooses a mark from the list of values */}
        <div
          ref={box}
          class="scroller"
          role="region"
          aria-label={`The ${label}`}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls needs the focus
          tabIndex={0}
          onClick={(event) => {
            const start = (event.target as Element).closest("mark")?.dataset.start;
            if (start) onMarkClick?.(Number(start));
          }}
        >
          {blocks.map(({ start, end }) => (
            <div key={start} class={isNearTarget({ start, end }) ? "block near" : "block"}>
              <Marked text={text.slice(start, end)} offset={start} marks={all} />
            </div>
          ))}
        </div>
        <div class="ticks" aria-hidden="true">
          {blocks.length > 1 &&
            all.map((mark, index) => (
              <i key={index} class={mark.class} style={{ top: `${(100 * mark.start) / text.length}%` }} />
            ))}
        </div>
      </div>
    </div>
  );
}

/** Scrolls the box alone, and only if the range is out of view. `scrollIntoView` would move the whole page too. */
function scrollTo(box: HTMLElement | null, range: Range | undefined): void {
  const mark = range && box?.querySelector(`mark[data-start="${range.start}"]`);
  if (!box || !mark) return;
  const top = mark.getBoundingClientRect().top - box.getBoundingClientRect().top;
  if (top < 20 || top > box.clientHeight - 60) box.scrollTop += top - box.clientHeight / 3;
}
