// The left side of the desk: what the question is about. A file with pages is shown as those, and anything else as text.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Item, Range, SourcePage } from "../../desk-views.ts";
import { request } from "../requests.ts";
import { overlaps } from "../values/find.ts";
import { type Mark, Marked } from "../values/marked.tsx";
import { Facts } from "./facts.tsx";
import { useKey } from "./keys.tsx";
import { Page } from "./page.tsx";

interface Props {
  item: Item;
  isShown: boolean;
  /** Where the value of the field in focus stands. */
  places: Range[];
  quotes: Range[];
  hint: string | undefined;
  onSelect: (range: Range) => void;
}

const ZOOMS = [1, 1.5, 2];

export function Source({ item, isShown, places, quotes, hint, onSelect }: Props) {
  const { source, file, data, input } = item;
  const [loaded, setLoaded] = useState<{ pages?: SourcePage[] | undefined; problem?: string }>({});
  const [prefersText, setPrefersText] = useState(false);
  const [zoom, setZoom] = useState(1);
  const [isDrawn, setDrawn] = useState(false);
  const scroller = useRef<HTMLElement>(null);
  const pages = prefersText ? undefined : loaded.pages;

  useLayoutEffect(() => {
    if (!file) return;
    request<SourcePage[]>("desk/pages", { key: item.key }).then(
      (pages) => setLoaded({ pages }),
      ({ message }) => setLoaded({ problem: message }),
    );
  }, [item.key]);

  const [first] = places.length > 0 ? places : quotes;
  // A page has its true height only once it is drawn. A field with no quote leaves the source where it is.
  useLayoutEffect(() => {
    const box = scroller.current;
    reveal(box, box?.querySelector(".active") ?? (box?.scrollTop === 0 ? box.querySelector(".quote") : undefined));
  }, [isShown, pages, zoom, places[0]?.start, isDrawn]);

  useKey((event) => {
    const step = isShown && { PageDown: 1, PageUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    scroller.current?.scrollBy({ top: step * 0.8 * scroller.current.clientHeight });
  });

  const marks: Mark[] = [
    ...quotes
      .filter((quote) => !places.some((place) => overlaps(place, quote)))
      .map(({ start, end }) => ({ start, end, class: "quote" })),
    ...places.map(({ start, end }) => ({ start, end, class: "active" })),
  ];
  const text = (range: Range) => <Text key={`text ${range.start}`} {...{ item, range, marks, onSelect }} />;
  const drawPage = (page: SourcePage, index: number, all: SourcePage[]) => [
    text({ start: all[index - 1]?.end ?? 0, end: page.start }),
    <Page
      key={page.number}
      {...{ item, page, marks, onSelect }}
      isWantedFirst={index === 0 || overlaps(page, first)}
      onDrawn={() => setDrawn(true)}
      onBroken={() => setLoaded({ problem: "A page could not be drawn." })}
    />,
  ];
  const isOpening = file && !loaded.pages && !loaded.problem;

  return (
    <div class="source">
      <div class="tools">
        <strong>
          {file ?? (source === undefined || item.pictures.length > 0 ? "What this is about" : "The text")}
        </strong>
        <span class="hint">{isOpening ? "Opening the pages…" : source !== undefined && hint}</span>
        {pages && (
          <button type="button" onClick={() => setZoom(ZOOMS[ZOOMS.indexOf(zoom) + 1] ?? 1)}>
            Zoom {zoom * 100}%
          </button>
        )}
        {loaded.pages && (
          <button type="button" onClick={() => setPrefersText(!prefersText)}>
            {prefersText ? "Show pages" : "Show text"}
          </button>
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do */}
      <section class="scrolls" ref={scroller} tabIndex={0} aria-label="Source">
        <div class="papers" style={{ "--zoom": pages ? zoom : 1 }}>
          {loaded.problem && <p class="muted">{loaded.problem} Only text can be shown.</p>}
          {data !== undefined && (
            <div class="paper">
              <Facts value={data} />
            </div>
          )}
          {item.pictures.map((url, index) => (
            <img
              key={index}
              class="page"
              src={url}
              alt={`What the model was shown, ${index + 1} of ${item.pictures.length}`}
            />
          ))}
          {pages?.map(drawPage)}
          {source !== undefined && text({ start: pages?.at(-1)?.end ?? 0, end: source.length })}
          {input !== undefined && (
            <details class="paper" open={source === undefined && data === undefined}>
              <summary>What it started with</summary>
              <Facts value={input} />
            </details>
          )}
        </div>
      </section>
    </div>
  );
}

/** Scrolls the mark to the middle, unless it is in full view already. */
function reveal(scroller: HTMLElement | null, mark: Element | null | undefined): void {
  if (!scroller || !mark) return;
  const [view, { top, bottom, left, right }] = [scroller.getBoundingClientRect(), mark.getBoundingClientRect()];
  const margin = view.height / 10;
  if (top < view.top + margin || bottom > view.bottom - margin)
    scroller.scrollTop += top - view.top - view.height / 2.5;
  if (left < view.left || right > view.right) scroller.scrollLeft += (left + right - view.left - view.right) / 2;
}

function Text({ item, range, marks, onSelect }: Pick<Props, "item" | "onSelect"> & { range: Range; marks: Mark[] }) {
  const text = item.source?.slice(range.start, range.end).trimEnd() ?? "";
  if (!text) return null;

  /** A selection may end anywhere, so it is looked at when the pointer is let go. */
  function onPointerDown({ currentTarget }: { currentTarget: HTMLElement }) {
    const fillFromSelection = () => {
      const selection = getSelection();
      const chosen = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
      if (!chosen?.toString().trim() || !currentTarget.contains(chosen.startContainer)) return;
      const before = document.createRange();
      before.setStart(currentTarget, 0);
      before.setEnd(chosen.startContainer, chosen.startOffset);
      const start = range.start + before.toString().length;
      onSelect({ start, end: Math.min(range.end, start + chosen.toString().length) });
    };
    addEventListener("pointerup", () => setTimeout(fillFromSelection), { once: true });
  }

  // Text that is laid out in columns needs letters of one width.
  const isLaidOut = /\S {3,}\S/.test(text);
  return (
    <div
      class={`paper words${isLaidOut ? " laid-out" : text.length < 600 ? " short" : ""}`}
      dir="auto"
      onPointerDown={onPointerDown}
    >
      <Marked text={text} marks={marks} offset={range.start} />
    </div>
  );
}
