// What a run found in its sources, and what it was unsure of. Both are read from its `heal` events.
import type { Json } from "@loopwright/base";
import type { RunEvent } from "@loopwright/engine";
import { type Doubt, type Span, weaknessesIn } from "@loopwright/nodes";

/** The answer of one call of `generate` or a recipe. Its paths are within `output`. */
export interface Finding {
  /** The node, and then any branch or item within it. */
  readonly path: readonly string[];
  readonly into?: string | undefined;
  readonly output: Json;
  readonly spans: readonly Span[];
  readonly doubts: readonly Doubt[];
}

export function findingsIn(events: readonly RunEvent[], documentLabel: string | undefined): Finding[] {
  const findings = new Map<unknown, Finding & { scope: string }>();
  /** A source has doubts of its own, and a person who checked the answer was told of them. */
  let isDocumentCovered = false;
  for (const event of events) {
    const isOverruled = event.type === "cascade" && !event.answered;
    const isChecked = event.type === "answer" && event.name === "review";
    isDocumentCovered ||= isChecked;
    for (const [key, finding] of isOverruled || isChecked ? findings : []) {
      if (!`${finding.scope}/`.startsWith(`${event.scope}/`)) continue;
      if (isOverruled) findings.delete(key);
      else findings.set(key, { ...finding, doubts: [] });
    }
    if (event.type !== "heal" || event.output === undefined) continue;
    const { scope, path, into, output, source, spans = [], doubts = [] } = event;
    isDocumentCovered ||= source !== undefined;
    // A node that runs again writes over its earlier answer.
    findings.set(into === undefined ? event : JSON.stringify([path, into]), {
      scope,
      path,
      into,
      output,
      spans,
      doubts,
    });
  }
  const doubts = isDocumentCovered ? [] : weaknessesIn(documentLabel).map((reason) => ({ path: [], reason }));
  if (doubts.length === 0) return [...findings.values()];
  const path = events.flatMap((event) => (event.type === "run.start" ? event.node : [])).slice(0, 1);
  return [...findings.values(), { path, output: null, spans: [], doubts }];
}
