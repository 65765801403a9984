import type { Json } from "@loopwright/base";
import { useMemo } from "preact/hooks";
import type { Range } from "./find.ts";
import { TextViewer } from "./text-viewer.tsx";

interface Props {
  value: Json;
  label: string;
  search?: string;
  /** Positions in the value's text, or in its JSON with no indentation. */
  unseen?: Range | undefined;
}

/** A text, or any other value as indented JSON, in a box with a search. */
export function ValueViewer({ value, unseen, ...props }: Props) {
  const shown = useMemo(() => {
    if (typeof value === "string") return { text: value, unseen };
    const text = JSON.stringify(value, null, 2);
    if (!unseen) return { text };
    const compact = JSON.stringify(value);
    const moved = (position: number) => indentedPosition(compact, text, position);
    return { text, unseen: { start: moved(unseen.start), end: moved(unseen.end) } };
  }, [value, unseen?.start, unseen?.end]);
  return <TextViewer {...props} {...shown} />;
}

/** Indenting only adds white space, so the characters of `compact` occur in `indented` in the same order. */
function indentedPosition(compact: string, indented: string, position: number): number {
  let at = 0;
  for (let passed = 0; passed < position && at < indented.length; at++) {
    if (indented[at] === compact[passed]) passed++;
  }
  return at;
}
