import { useState } from "preact/hooks";
import type { ChangeView, Diff } from "../../views.ts";
import { formatNumber, pathText } from "../format.ts";
import { Images } from "./image.tsx";
import { LongText } from "./long-text.tsx";

const CONTEXT = 200;

export function DiffText({ diff: { inline, pieces }, limit = 1200 }: { diff: Diff; limit?: number }) {
  return (
    <pre class={inline ? "padded" : "blocks"}>
      {pieces.map(({ text, mark }, index) => {
        const Tag = mark === "added" ? "ins" : "del";
        return mark ? (
          <Tag key={index}>
            <LongText text={text} limit={limit} />
          </Tag>
        ) : (
          <Unchanged key={index} text={text} />
        );
      })}
    </pre>
  );
}

/** Of a long unchanged stretch, the two ends are shown, since those are beside the changes. */
function Unchanged({ text }: { text: string }) {
  const [open, setOpen] = useState(false);
  if (open || text.length < 3 * CONTEXT) return <span>{text}</span>;
  return (
    <span>
      {text.slice(0, CONTEXT)}{" "}
      <button type="button" class="link" onClick={() => setOpen(true)}>
        … {formatNumber(text.length - 2 * CONTEXT)} unchanged characters …
      </button>{" "}
      {text.slice(-CONTEXT)}
    </span>
  );
}

export function ChangeCard({ change, showOp = true }: { change: ChangeView; showOp?: boolean }) {
  const { op, path, images } = change;
  return (
    <article class="card">
      <header>
        {showOp && <span class="tag">{op}</span>}
        <code>{pathText(path)}</code>
      </header>
      <Images urls={images} />
      <DiffText diff={change} limit={images.length ? 160 : 1200} />
    </article>
  );
}
