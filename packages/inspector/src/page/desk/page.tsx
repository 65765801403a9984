// One page as a picture, with marks on it. Its words are selected as in any text: by dragging, or with a double click.
import { useState } from "preact/hooks";
import type { Item, Range, SourcePage, Word } from "../../desk-views.ts";
import { queryString } from "../requests.ts";
import type { Mark } from "../values/marked.tsx";

interface Props {
  item: Item;
  page: SourcePage;
  marks: Mark[];
  /** The other pages are fetched when they come near the view. */
  isWantedFirst: boolean;
  onSelect: (range: Range) => void;
  onDrawn: () => void;
  onBroken: () => void;
}

/** In pixels: how far the pointer moves before it is a drag, and how near a word one must start. */
const DRAG = 4;
const NEAR = 24;

type Pointer = MouseEvent & { currentTarget: HTMLElement };

function nearestWord(words: Word[], { currentTarget, clientX, clientY }: Pointer, within: number): Word | undefined {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  const [x, y] = [(clientX - left) / width, (clientY - top) / height];
  let best: { word?: Word; distance: number } = { distance: within };
  for (const word of words) {
    const across = Math.max(0, word[2] - x, x - word[4]) * width;
    // A word further along the same line is nearer than one in the next.
    const down = Math.max(0, word[3] - y, y - word[5]) * height * 3;
    const distance = Math.hypot(across, down);
    if (distance < best.distance) best = { word, distance };
  }
  return best.word;
}

/** One box for each line that the range has on this page. */
function boxesOf(words: Word[], source: string, { start, end }: Range) {
  const boxes: { left: number; top: number; right: number; bottom: number }[] = [];
  let lastEnd = 0;
  for (const [from, to, left, top, right, bottom] of words) {
    if (to <= start || end <= from) continue;
    const line = (!source.slice(lastEnd, from).includes("\n") && boxes.pop()) || { left, top, right, bottom };
    boxes.push({
      ...{ left: Math.min(left, line.left), top: Math.min(top, line.top) },
      ...{ right: Math.max(right, line.right), bottom: Math.max(bottom, line.bottom) },
    });
    lastEnd = to;
  }
  return boxes;
}

const percent = (fraction: number) => `${fraction * 100}%`;

export function Page({ item, page, marks, isWantedFirst, onSelect, onDrawn, onBroken }: Props) {
  const { words, number } = page;
  const [drag, setDrag] = useState<{ x: number; y: number; from: Word; range?: Range }>();

  function onPointerDown(event: Pointer & PointerEvent) {
    const from = event.button === 0 && nearestWord(words, event, NEAR);
    if (!from) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setDrag({ x: event.clientX, y: event.clientY, from });
  }

  function rangeTo(event: Pointer): Range | undefined {
    if (!drag || (!drag.range && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < DRAG)) return undefined;
    const to = nearestWord(words, event, Infinity) ?? drag.from;
    return { start: Math.min(drag.from[0], to[0]), end: Math.max(drag.from[1], to[1]) };
  }

  function onPointerMove(event: Pointer) {
    const range = rangeTo(event);
    if (drag && range) setDrag({ ...drag, range });
  }

  function onPointerUp(event: Pointer) {
    const range = rangeTo(event);
    setDrag(undefined);
    if (range) onSelect(range);
  }

  function onDblClick(event: Pointer) {
    const word = nearestWord(words, event, NEAR);
    if (word) onSelect({ start: word[0], end: word[1] });
  }

  const all = drag?.range ? [...marks, { ...drag.range, class: "selecting" }] : marks;
  const boxes = all
    .filter((mark) => mark.start < page.end && page.start < mark.end)
    .flatMap((mark) => boxesOf(words, item.source ?? "", mark).map((box) => ({ ...box, class: mark.class })));
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: from the keyboard, a value is typed, and "Show text" gives the words
    <div
      class="page"
      {...{ onPointerDown, onPointerMove, onPointerUp, onDblClick }}
      onPointerCancel={() => setDrag(undefined)}
      // The field keeps the focus.
      onMouseDown={(event) => event.preventDefault()}
    >
      <img
        loading={isWantedFirst ? "eager" : "lazy"}
        src={`api/desk/picture?${queryString({ key: item.key, page: number })}`}
        alt={`Page ${number} of ${item.file}`}
        draggable={false}
        onLoad={onDrawn}
        onError={onBroken}
      />
      {boxes.map(({ left, top, right, bottom, ...box }, index) => (
        <span
          key={`${box.class} ${index}`}
          class={box.class}
          style={{
            left: percent(left),
            top: percent(top),
            width: percent(right - left),
            height: percent(bottom - top),
          }}
        />
      ))}
    </div>
  );
}
