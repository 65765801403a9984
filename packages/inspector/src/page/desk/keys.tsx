// The desk's keys. None is a letter, so each works while the reviewer is in a field.
import { useLayoutEffect, useRef } from "preact/hooks";
import { CloseButton, Dialog } from "../widgets.tsx";

export const TAKE_BACK = /Mac|iP/.test(navigator.platform)
  ? { name: "⌘ Z", aria: "Meta+Z" }
  : { name: "Ctrl Z", aria: "Control+Z" };

/** Hears the keys that no control and no dialog has used. */
export function useKey(onKey: (event: KeyboardEvent) => void): void {
  const latest = useRef(onKey);
  latest.current = onKey;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      if (!event.defaultPrevented && !event.isComposing && !document.querySelector("dialog[open]"))
        latest.current(event);
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

/** A hint on a button. Screen readers get the button's `aria-keyshortcuts` instead. */
export const Key = ({ name }: { name: string }) => (
  <span aria-hidden="true">
    <kbd>{name}</kbd>
  </span>
);

const KEYS = [
  [["Enter"], "Accept the answer as it stands, and go on"],
  [["Esc"], "Skip this item for now"],
  [[TAKE_BACK.name], "Take back the last answer or skip"],
  [["↓", "↑", "Tab"], "Move between the fields, or the labels"],
  [["1", "…", "9"], "Pick a label. Typing finds any other"],
  [["Shift Enter"], "Start a new line in a text"],
  [["Page Down", "Page Up"], "Scroll the source"],
] as const;

export function KeysDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <dl class="keys">
        {KEYS.map(([names, meaning]) => (
          <div key={meaning}>
            <dt>{names.map((name) => (name === "…" ? name : <kbd key={name}>{name}</kbd>))}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <p class="muted">
        To fill a field from the source, go to the field, then drag over the words or double-click one.
      </p>
      <CloseButton>Close</CloseButton>
    </Dialog>
  );
}
