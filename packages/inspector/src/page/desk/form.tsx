// The right side of the desk: why the reviewer is asked, the answer to check, and the buttons.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Item } from "../../desk-views.ts";
import type { Path } from "../../views.ts";
import { ActionButton } from "../actions/action-button.tsx";
import { Fields, focusField } from "../form/control.tsx";
import type { Draft } from "../form/draft.ts";
import { type Field, isChoice, plainName, valueLabel } from "../form/fields.ts";
import { readDraft } from "../form/read-draft.ts";
import { dateText, joinFacts, samePath, startsWith } from "../format.ts";
import { FormError, queryString } from "../requests.ts";
import { editAt, isAsSuggested } from "./edits.ts";
import { pathWords } from "./facts.tsx";
import { Key, useKey } from "./keys.tsx";
import { Picker } from "./picker.tsx";
import type { Session } from "./session.ts";
import { Setback } from "./setback.tsx";

/** Longer than a key that bounces or is hit twice, and shorter than it takes to read the shortest item. */
const SEEN_AFTER_MS = 450;

interface Props {
  item: Item;
  session: Session;
  field: Field;
  draft: Draft;
  setDraft: (draft: Draft) => void;
  /** Hears of the field that text from the source would fill. */
  onFocus: (path: Path) => void;
}

export function Form({ item, session, field, draft, setDraft, onFocus }: Props) {
  const { key, suggestion, reasons, until } = item;
  const form = useRef<HTMLFormElement>(null);
  const returned = session.saved.returned[key];
  const isRefused = returned?.status === "refused";
  const canSend = !returned || isRefused || (returned.status === "conflict" && returned.canReplace);
  const [issues, setIssues] = useState((isRefused && returned.issues) || []);
  const [refocused, setRefocused] = useState(0);
  const [about, setAbout] = useState("");
  const isUnchanged = isAsSuggested(item, field, draft);
  const isPicked = isChoice(field) || field.kind === "union";

  // The focus starts where the work is: on a refused field, a doubtful one, or the first of an empty form.
  useLayoutEffect(() => {
    const starts = [...issues, ...reasons].map(({ path }) => path).filter((path) => path.length > 0);
    if (isPicked || suggestion === undefined || issues.length > 0) starts.push([]);
    if (!starts.some((path) => focusField(form.current, path))) form.current?.focus();
  }, [refocused]);

  function submit(event: Event) {
    event.preventDefault();
    if (!canSend) return session.skip(key);
    try {
      const what = suggestion === undefined ? "Answered" : isUnchanged ? "Accepted" : "Corrected";
      session.answer({ key, what }, readDraft(field, draft), returned?.status === "conflict");
    } catch (error) {
      if (!(error instanceof FormError)) throw error;
      setIssues(error.issues);
      setRefocused(refocused + 1);
    }
  }

  function change(changed: Draft) {
    setDraft(changed);
    const at = (document.activeElement as HTMLElement | null)?.dataset.path;
    // A complaint goes when its field is edited. Removing an item moves the others, so then all go.
    setIssues(at ? issues.filter(({ path }) => !startsWith(path, JSON.parse(at))) : []);
  }

  useKey((event) => {
    const target = event.target as HTMLElement;
    if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    const isOnButton = target.matches("button, a, summary, textarea");
    if (event.key === "Enter" && !isOnButton) {
      if (!event.repeat) form.current?.querySelector<HTMLElement>("[type=submit]")?.click();
    } else if (event.key === "Escape") {
      if (!event.repeat) session.skip(key);
    } else if (!moveBetweenFields(form.current, event)) return;
    event.preventDefault();
  });

  function note(path: Path) {
    const { from, was, isChanged } = editAt(item, draft, path);
    if (isChanged)
      return <small class="was">Was {was === undefined || was === null ? "empty" : valueLabel(was)}</small>;
    const isDoubted = path.length > 0 && from && reasons.some((reason) => samePath(reason.path, from));
    return isDoubted && <small class="doubted">Check this</small>;
  }

  function focus(path: Path) {
    const notes = document.activeElement?.closest(".field")?.querySelector(".caption small")?.textContent;
    setAbout(joinFacts(pathWords(path), notes) || " ");
    onFocus(path);
  }

  const fields = { field, draft, issues, note, onFocus: focus, label: plainName(item.label), onChange: change };
  const unsaid = reasons.filter(({ text }) => !item.prompt.includes(text));
  const action = suggestion === undefined ? "Send answer" : isUnchanged ? "Accept" : "Save correction";
  return (
    <form class="panel" ref={form} tabIndex={-1} aria-labelledby="prompt" onSubmit={submit}>
      <header>
        <h2 id="prompt">{item.prompt}</h2>
        {until !== undefined && <p class="muted">Answer by {dateText(until)}</p>}
        <Setback returned={returned} lost={session.lost[key]} />
        {unsaid.length > 0 && (
          <ul class="reasons" aria-label="Why you are asked">
            {unsaid.map(({ path, text }, index) => (
              <li key={index}>
                {path.length > 0 && <strong>{pathWords(path)}: </strong>}
                {text}
              </li>
            ))}
          </ul>
        )}
      </header>
      <div class="scrolls">
        {isPicked ? <Picker {...fields} item={item} /> : <Fields {...fields} />}
        <p class="small-print">
          {suggestion !== undefined && !isUnchanged && (
            <button
              type="button"
              class="link"
              onClick={() => {
                change({ value: suggestion });
                setRefocused(refocused + 1);
              }}
            >
              Undo my changes
            </button>
          )}
          <a href={`./#${queryString({ run: item.run })}`} target="_blank" rel="noopener">
            Technical details
          </a>
        </p>
      </div>
      <footer>
        <p class="about" aria-hidden="true">
          {isPicked ? "" : about || "↓ and ↑ move between the fields."}
        </p>
        <div class="buttons">
          <ActionButton busy={false} readyAfterMs={SEEN_AFTER_MS} shortcut="Enter">
            {!canSend ? "Go on" : returned?.status === "conflict" ? "Use mine instead" : action} <Key name="Enter" />
          </ActionButton>
          {canSend && (
            <button type="button" aria-keyshortcuts="Escape" onClick={({ detail }) => detail < 2 && session.skip(key)}>
              {returned?.status === "conflict" ? "Keep theirs" : "Skip"} <Key name="Esc" />
            </button>
          )}
        </div>
      </footer>
    </form>
  );
}

/** The arrow keys move between fields, except where they have a use: in a list of choices, and in a text of several lines. */
function moveBetweenFields(form: HTMLElement | null, { key, target }: KeyboardEvent): boolean {
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  const from = target as HTMLElement;
  if (!step || from.matches("select, .source *")) return false;
  if (from instanceof HTMLTextAreaElement) {
    const hasOneLine = from.scrollHeight < 2 * Number.parseFloat(getComputedStyle(from).lineHeight) + 8;
    const isAtEdge = step > 0 ? from.selectionEnd === from.value.length : from.selectionStart === 0;
    if (!hasOneLine && !isAtEdge) return false;
  }
  const all = [...(form?.querySelectorAll<HTMLElement>("[data-path]") ?? [])];
  const to = all[all.indexOf(from) + step];
  to?.focus();
  // As with Tab, typing then replaces the value.
  if (to instanceof HTMLInputElement || to instanceof HTMLTextAreaElement) to.select();
  return true;
}
