// Answers that were checked against a source or voted on. The last `heal` event of such a call holds all of it.
import type { Json } from "@loopwright/base";
import type { RunEvent } from "@loopwright/engine";
import type { GroundedAnswer, Settled } from "../views.ts";

type GroundedEvent = Extract<RunEvent, { type: "heal" }> & Pick<GroundedAnswer, "output">;

export const isGrounded = (event: RunEvent): event is GroundedEvent =>
  event.type === "heal" && event.output !== undefined;

/** The events of older runs give no reasons, only the values. */
export function doubtsOf({ doubts, rejected = [], unsure = [] }: GroundedEvent): GroundedAnswer["doubts"] {
  return (
    doubts ?? [
      ...rejected.map(({ path }) => ({ path, reason: "The source does not have it." })),
      ...unsure.map((path) => ({ path, reason: "The model's answers differed here." })),
    ]
  );
}

/** Whether the event ends the doubts about the answers in its scope: the next model took over, or a person checked. */
export function settlingOf(event: RunEvent): Settled | undefined {
  if (event.type === "cascade" && !event.answered) return { by: "next model" };
  return event.type === "answer" && event.name === "review"
    ? { by: "person", answer: event.answer as Json }
    : undefined;
}

export const isWithin = (scope: string, outer: string) => `${scope}/`.startsWith(`${outer}/`);

export function groundedAnswer(events: readonly RunEvent[], index: number): GroundedAnswer | undefined {
  const all = events.filter(isGrounded);
  const event = all[index];
  if (!event) return undefined;
  const { path, output, source, confidence, spans = [], rejected = [], unsure = [] } = event;
  const later = events.find(
    (other) => other.seq > event.seq && settlingOf(other) && isWithin(event.scope, other.scope),
  );
  const found = { spans, rejected, unsure, doubts: doubtsOf(event), settled: later && settlingOf(later) };
  return { total: all.length, path, output, source, confidence, ...found };
}
