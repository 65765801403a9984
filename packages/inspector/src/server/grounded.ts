// Answers that were checked against a source or voted on. The last `heal` event of such a call holds all of it.
import type { RunEvent } from "@loopwright/engine";
import type { GroundedAnswer } from "../views.ts";

type GroundedEvent = Extract<RunEvent, { type: "heal" }> & Partial<GroundedAnswer> & Pick<GroundedAnswer, "output">;

export const isGrounded = (event: RunEvent): event is GroundedEvent =>
  event.type === "heal" && event.output !== undefined;

export function doubtsOf({ spans, rejected, unsure }: GroundedEvent) {
  return { quoted: spans?.length ?? 0, rejected: rejected?.length ?? 0, unsure: unsure?.length ?? 0 };
}

export function groundedAnswer(events: readonly RunEvent[], index: number): GroundedAnswer | undefined {
  const all = events.filter(isGrounded);
  const event = all[index];
  if (!event) return undefined;
  const { path, output, source, spans = [], rejected = [], unsure = [] } = event;
  return { total: all.length, path, output, source, spans, rejected, unsure };
}
