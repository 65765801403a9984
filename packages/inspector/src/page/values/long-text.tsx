import { useState } from "preact/hooks";
import { formatNumber } from "../format.ts";
import type { Range } from "./find.ts";
import { TextViewer } from "./text-viewer.tsx";

const MOST_LINES = 16;

/** Text of any length: the start of it, and on request the whole in a box with a search. */
export function LongText({ text, limit = 1200, unseen }: { text: string; limit?: number; unseen?: Range | undefined }) {
  const [open, setOpen] = useState(false);
  const start = text
    .slice(0, limit)
    .split("\n", MOST_LINES)
    .join("\n")
    .replace(/[\ud800-\udbff]$/, "");
  if (text.length <= start.length * 1.2 + 40) return <>{text}</>;
  return (
    <>
      {!open && `${start}… `}
      <FoldButton open={open} length={text.length} onToggle={setOpen} />
      {open && <TextViewer text={text} label="text" unseen={unseen} />}
    </>
  );
}

export function FoldButton({
  open,
  length,
  onToggle,
}: {
  open: boolean;
  length: number;
  onToggle: (open: boolean) => void;
}) {
  return (
    <button type="button" class="link" aria-expanded={open} onClick={() => onToggle(!open)}>
      {open ? "Fold" : `Show all ${formatNumber(length)} characters`}
    </button>
  );
}
