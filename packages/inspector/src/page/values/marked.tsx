import type { ComponentChildren } from "preact";
import type { Range } from "./find.ts";

/** A range of a text to highlight, with its CSS class. */
export interface Mark extends Range {
  class: string;
}

/** A text with ranges highlighted. They may overlap. `offset` is where `text` begins in the text that they refer to. */
export function Marked({ text, marks, offset = 0 }: { text: string; marks: readonly Mark[]; offset?: number }) {
  const end = offset + text.length;
  const inside = marks.filter((mark) => mark.start < end && mark.end > offset);
  const edges = inside.flatMap((mark) => [Math.max(mark.start, offset), Math.min(mark.end, end)]);
  const cuts = [...new Set([offset, ...edges, end])].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((to, index): ComponentChildren => {
    const from = cuts[index] as number;
    const piece = text.slice(from - offset, to - offset);
    const classes = inside.filter((mark) => mark.start <= from && mark.end >= to).map((mark) => mark.class);
    return classes.length ? (
      <mark key={from} class={classes.join(" ")} data-start={from}>
        {piece}
      </mark>
    ) : (
      piece
    );
  });
  return <>{pieces}</>;
}
