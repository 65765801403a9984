import type { Json } from "@loopwright/base";
import { useMemo, useState } from "preact/hooks";
import { formatNumber, plural } from "../format.ts";
import type { Range } from "./find.ts";
import { Images } from "./image.tsx";
import { imageOf } from "./images.ts";
import { LongText } from "./long-text.tsx";
import { ValueViewer } from "./value-viewer.tsx";

const AT_A_TIME = 100;
const SEARCHABLE_FROM = 3000;

interface Props {
  value: Json;
  /** For a tool's result, the part that the model was not sent. */
  unseen?: Range | undefined;
}

/** A JSON value as a tree. What is folded is not rendered, so a large state costs little. */
export function JsonTree({ value, unseen }: Props) {
  const [asText, setAsText] = useState(false);
  const isLarge = useMemo(() => isFull(value) && JSON.stringify(value).length > SEARCHABLE_FROM, [value]);
  return (
    <div class="json">
      {isLarge && (
        <button type="button" class="link switch" onClick={() => setAsText(!asText)}>
          {asText ? "Show as a tree" : "Search as text"}
        </button>
      )}
      {asText ? (
        <ValueViewer value={value} label="value" unseen={unseen} />
      ) : isFull(value) ? (
        <Entries value={value} depth={0} />
      ) : (
        <Leaf value={value} />
      )}
    </div>
  );
}

/** Text as text, and anything else as a tree. */
export function Value({ value, unseen }: Props) {
  if (typeof value !== "string" || imageOf(value)) return <JsonTree value={value} unseen={unseen} />;
  return (
    <div class={/^\s*(```|[[{])/.test(value) ? "text code" : "text"}>
      <LongText text={value} unseen={unseen} />
    </div>
  );
}

function isFull(value: Json): value is Json & object {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0 && !imageOf(value);
}

function Leaf({ value }: { value: Json }) {
  const image = imageOf(value);
  if (image) {
    return (
      <div class="string">
        <Images urls={[image]} />
        <LongText text={typeof value === "string" ? value : JSON.stringify(value)} limit={40} />
      </div>
    );
  }
  if (typeof value !== "string") return <span class="literal">{JSON.stringify(value)}</span>;
  return (
    <div class="string quoted">
      <LongText text={value} limit={600} />
    </div>
  );
}

function Entries({ value, depth }: { value: object; depth: number }) {
  const [shown, setShown] = useState(AT_A_TIME);
  const entries: [string, Json][] = Object.entries(value);
  const unfolded = depth < 3 && entries.length <= 20;
  return (
    <>
      {entries.slice(0, shown).map(([name, item]) =>
        isFull(item) ? (
          <Branch key={name} name={name} value={item} depth={depth} unfolded={unfolded} />
        ) : (
          <div key={name} class="entry">
            <span class="key">{name}</span>
            <Leaf value={item} />
          </div>
        ),
      )}
      {entries.length > shown && (
        <button type="button" class="link" onClick={() => setShown(shown * 4)}>
          Show more ({formatNumber(entries.length - shown)} left)
        </button>
      )}
    </>
  );
}

function Branch({ name, value, depth, unfolded }: { name: string; value: object; depth: number; unfolded: boolean }) {
  const size = Object.keys(value).length;
  const [open, setOpen] = useState(unfolded && size <= 20);
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span class="key">{name}</span> <span class="muted">{plural(size, Array.isArray(value) ? "item" : "key")}</span>
      </summary>
      <div class="within">{open && <Entries value={value} depth={depth + 1} />}</div>
    </details>
  );
}
