// Small pieces that several views share.
import type { RunStatus } from "@loopwright/engine";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Page } from "../views.ts";
import { formatNumber } from "./format.ts";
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

export function ErrorText({ text }: { text: string | undefined }) {
  return text ? (
    <p class="complaint" role="alert">
      {text}
    </p>
  ) : null;
}

/** Shown in place of a value that has not arrived. */
export function Pending({ of }: { of: Loaded<unknown> }) {
  return of.error ? <Empty title="Cannot show this">{of.error.message}</Empty> : <div class="empty late">Loading…</div>;
}

export interface Paging {
  offset: number;
  onMove: (offset: number) => void;
}

/** `size` is how many a full page holds. */
export function Pager({ offset, size = 1, total, onMove }: Paging & { size?: number; total: number }) {
  const end = Math.min(offset + size, total);
  // The list can shrink under the page that is shown.
  const isPastEnd = offset > 0 && offset >= total;
  useEffect(() => {
    if (isPastEnd) onMove(Math.max(0, Math.ceil(total / size) - 1) * size);
  }, [isPastEnd]);
  if (isPastEnd || (!offset && end === total)) return null;
  const range = end - offset > 1 ? `${formatNumber(offset + 1)}–${formatNumber(end)}` : formatNumber(end);
  return (
    <div class="pager">
      {/* A button that became disabled would lose the focus. */}
      <button type="button" aria-disabled={!offset} onClick={() => offset && onMove(Math.max(0, offset - size))}>
        Previous
      </button>
      <span>{`${range} of ${formatNumber(total)}`}</span>
      <button type="button" aria-disabled={end === total} onClick={() => end < total && onMove(end)}>
        Next
      </button>
    </div>
  );
}

/** The items of one page of a list, under a pager if there are more. */
export function Paged<T>(props: Paging & { page: Page<T>; children: (item: T, index: number) => ComponentChildren }) {
  return (
    <>
      <Pager offset={props.offset} onMove={props.onMove} size={props.page.size} total={props.page.total} />
      {props.page.items.map(props.children)}
    </>
  );
}

interface InputProps {
  label: string;
  value: string;
  onChoose: (value: string) => void;
}

type Option = readonly [value: string | number, text: string];

export function Select({ label, value, options, onChoose }: InputProps & { options: Option[] }) {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** Tells of what was typed once the typing has paused. */
export function SearchBox({ label, value, onChoose }: InputProps) {
  const [typed, setTyped] = useState(value);
  const reported = useRef(value);
  // The value also changes from outside, as with the back button.
  useEffect(() => {
    if (value !== reported.current) setTyped(value);
    reported.current = value;
  }, [value]);
  useEffect(() => {
    const timer = setTimeout(() => {
      if (typed.trim() === reported.current) return;
      reported.current = typed.trim();
      onChoose(typed.trim());
    }, 200);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={`${label}…`}
      maxLength={200}
      value={typed}
      onInput={(event) => setTyped(event.currentTarget.value)}
    />
  );
}

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <h3>{title}</h3>
      {children}
    </dialog>
  );
}

/** Closing a dialog through its own method gives the focus back to the button that opened it. */
export function CloseButton({ children }: { children: ComponentChildren }) {
  return (
    <button type="button" onClick={(event) => event.currentTarget.closest("dialog")?.close()}>
      {children}
    </button>
  );
}

/** For a list that is one stop for the Tab key: the arrow keys move among its links or buttons. Gives the one moved to. */
export function moveFocus(event: KeyboardEvent): HTMLElement | undefined {
  const all = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>("a, button")];
  const at = all.indexOf(event.target as HTMLElement);
  const target = all[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: all.length - 1 }[event.key] ?? -1];
  if (target) event.preventDefault();
  target?.focus();
  return target;
}

/** The head of a table. A column with an empty title has no heading. */
export function Headings({ titles }: { titles: readonly string[] }) {
  return (
    <thead>
      <tr>
        {titles.map((title, index) =>
          title ? (
            <th key={index} scope="col">
              {title}
            </th>
          ) : (
            <td key={index} />
          ),
        )}
      </tr>
    </thead>
  );
}
