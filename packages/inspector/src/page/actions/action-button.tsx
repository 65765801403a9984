// The page acts only on what a person has seen. Every button that changes a run is one of these.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

/** Longer than the gap in a double click, and shorter than it takes to read a question. */
const READY_AFTER_MS = 700;

interface Props {
  busy: boolean;
  plain?: boolean;
  /** Without it, the button submits its form. */
  onAct?: () => void;
  readyAfterMs?: number;
  /** The key that presses it. */
  shortcut?: string;
  children: ComponentChildren;
}

/**
 * It ignores clicks for a moment after it appears, and after the tab comes back into view, and each click that it
 * ignores starts that moment again. So clicks that were meant for what was there before never reach it. Give it, or a
 * component around it, a `key` that changes with what it acts on.
 */
export function ActionButton({ busy, plain, onAct, readyAfterMs = READY_AFTER_MS, shortcut, children }: Props) {
  const [isReady, setReady] = useState(false);
  const [restarts, setRestarts] = useState(0);
  const restart = () => {
    setReady(false);
    setRestarts((count) => count + 1);
  };
  useEffect(() => {
    const timer = setTimeout(() => setReady(!document.hidden), readyAfterMs);
    document.addEventListener("visibilitychange", restart);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", restart);
    };
  }, [restarts]);

  function onClick(event: MouseEvent) {
    // `detail` counts the clicks of a double click, however slow the system allows it to be.
    if (isReady && !busy && event.detail < 2) return onAct?.();
    event.preventDefault();
    if (!isReady) restart();
  }

  return (
    <button
      type={onAct ? "button" : "submit"}
      class={plain ? "" : "primary"}
      aria-disabled={busy || !isReady}
      aria-keyshortcuts={shortcut}
      onClick={onClick}
    >
      {children}
    </button>
  );
}

/** A key that is held down repeats, and would press whichever button or submit whichever form has the focus by then. */
export function ignoreHeldKeys(): void {
  const ignore = (event: KeyboardEvent) => {
    const presses = event.key === "Enter" ? "button, a, input:not([type=search])" : event.key === " " && "button";
    if (event.repeat && presses && (event.target as Element).closest?.(presses)) event.preventDefault();
  };
  addEventListener("keydown", ignore, { capture: true });
}
