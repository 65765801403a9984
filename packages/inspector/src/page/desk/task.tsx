// One item: its source beside its form. It joins the two, so that each follows the other.

import { useMemo, useRef, useState } from "preact/hooks";
import type { Item, Range } from "../../desk-views.ts";
import type { Path } from "../../views.ts";
import { focusField } from "../form/control.tsx";
import { fill } from "../form/draft.ts";
import { fieldOf, isChoice } from "../form/fields.ts";
import { useDraft } from "../form/kept-draft.ts";
import { editAt, placesOf, quotesIn } from "./edits.ts";
import { pathWords } from "./facts.tsx";
import { Form } from "./form.tsx";
import type { Session } from "./session.ts";
import { Source } from "./source.tsx";

export function Task({ item, session, isShown }: { item: Item; session: Session; isShown: boolean }) {
  const field = useMemo(() => fieldOf(item.schema), [item]);
  const { draft, setDraft } = useDraft(item.draftKey, item.suggestion);
  const box = useRef<HTMLDivElement>(null);
  /** The field that had the focus last. */
  const [path, setPath] = useState<Path>();
  /** The stretches of the source that fields were filled from, by the field's path and text. */
  const [selected] = useState(() => new Map<string, Range>());
  const [hint, setHint] = useState("");

  const textAt = (at: Path) => JSON.stringify([at, editAt(item, draft, at).text]);
  const own = path && selected.get(textAt(path));
  const places = own ? [own] : path && isShown ? placesOf(item, draft, path) : [];

  function onSelect(range: Range) {
    if (!path) return isChoice(field) || setHint("To fill a field from here, go to the field first.");
    const words = item.source?.slice(range.start, range.end).trim() ?? "";
    // The spaces and line breaks of a page are only its layout.
    const text = item.file ? words.replace(/\s+/g, " ") : words;
    selected.set(JSON.stringify([path, text]), range);
    setDraft(fill(field, draft, path, text));
    focusField(box.current, path);
  }

  function onFocus(at: Path) {
    setPath(at);
    setHint("");
  }

  const fills = path && `Select text to fill ${path.length > 0 ? `“${pathWords(path)}”` : "the answer"}`;
  return (
    <div class="task" ref={box} hidden={!isShown}>
      <Source {...{ item, isShown, places, onSelect }} quotes={quotesIn(item, draft)} hint={hint || fills} />
      {isShown && <Form {...{ item, session, field, draft, setDraft, onFocus }} />}
    </div>
  );
}
