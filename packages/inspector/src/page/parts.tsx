// Small pieces that several views share.
import type { RunStatus } from "loopwright";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { number } from "./format.ts";
import type { Loaded } from "./requests.ts";

const marks: Record<RunStatus, string> = {
  done: "M5 8.2l2.1 2.1 3.9-4.4",
  running: "M8 4a4 4 0 0 1 4 4",
  queued: "M8 4.8V8l2 1.5",
  paused: "M6.3 5.5v5M9.7 5.5v5",
  failed: "M5.7 5.7l4.6 4.6M10.3 5.7l-4.6 4.6",
  crashed: "M8 4.7v4M8 11.2v.1",
  aborted: "M5 8h6",
};

export function StatusIcon({ status }: { status: RunStatus }) {
  return (
    <svg class={`icon ${status}`} viewBox="0 0 16 16" role="img" aria-label={status}>
      <circle cx="8" cy="8" r="8" />
      <path d={marks[status]} />
    </svg>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Complaint({ text }: { text: string | undefined }) {
  return text ? (
    <p class="complaint" role="alert">
      {text}
    </p>
  ) : null;
}

/** Stands in for a value that has not arrived. */
export function Pending({ of }: { of: Loaded<unknown> }) {
  return of.error ? <Empty title="Cannot show this">{of.error.message}</Empty> : <div class="empty late">Loading…</div>;
}

/** Text of any length: the start of it, and the rest on request. */
export function LongText({ text, limit = 1200 }: { text: string; limit?: number }) {
  const [whole, setWhole] = useState(false);
  if (whole || text.length <= limit * 1.2) return <>{text}</>;
  return (
    <>
      {text.slice(0, limit).replace(/[\ud800-\udbff]$/, "")}…{" "}
      <button type="button" class="link" onClick={() => setWhole(true)}>
        Show all {number(text.length)} characters
      </button>
    </>
  );
}

interface PagerProps {
  offset: number;
  shown: number;
  /** How many a full page holds. */
  size: number;
  more: boolean;
  total?: number;
  onMove: (offset: number) => void;
}

export function Pager({ offset, shown, size, more, total, onMove }: PagerProps) {
  if (!offset && !more) return null;
  return (
    <div class="pager">
      <button type="button" disabled={!offset} onClick={() => onMove(Math.max(0, offset - size))}>
        Previous
      </button>
      <span>
        {number(offset + 1)}–{number(offset + shown)}
        {total !== undefined && ` of ${number(total)}`}
      </span>
      <button type="button" disabled={!more} onClick={() => onMove(offset + size)}>
        Next
      </button>
    </div>
  );
}
