// Passages, memories and citations, each with where it is from.
import type { Found } from "../../views.ts";
import { plural } from "../format.ts";
import { LongText } from "../values/long-text.tsx";

export const countOf = ({ kind, items }: Found) =>
  plural(items.length, kind, kind === "memory" ? "memories" : undefined);

export function FoundItems({ found }: { found: Found }) {
  return (
    <ul class="found">
      {found.items.map(({ from, text }, index) => (
        <li key={index}>
          {from && <small class="muted">{from}</small>}
          <div class="text">
            <LongText text={text} limit={400} />
          </div>
        </li>
      ))}
    </ul>
  );
}

/** `lead` goes before the count, as in "Found 2 passages". */
export function FoldedFound({ found, lead, open }: { found: Found; lead?: string; open?: boolean }) {
  return (
    <details class="looked-up" open={open}>
      <summary>
        {lead} {countOf(found)}
      </summary>
      <FoundItems found={found} />
    </details>
  );
}
