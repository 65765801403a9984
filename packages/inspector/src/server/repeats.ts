import { isBelow, type RunEvent } from "@loopwright/engine";
import { isGrounded } from "./grounded.ts";

/**
 * A node that runs again checks its recorded replies again, and so repeats their `heal` events. Those would be shown
 * beside the wrong reply. Give the returned function each event in order, and it says which are such repeats.
 */
export function repeatFilter(): (event: RunEvent) => boolean {
  const seen = new Set<string>();
  /** The scopes in which a model has really replied since their last `heal` event. */
  const withNewReply = new Set<string>();
  return (event) => {
    if (event.type === "run.start") withNewReply.clear();
    if (event.type === "model.end") withNewReply.add(event.scope);
    if (event.type === "node.retry") {
      for (const scope of withNewReply) if (isBelow(scope, event.scope)) withNewReply.delete(scope);
    }
    if (event.type !== "heal") return false;
    const key = `${event.scope} ${event.attempt} ${isGrounded(event) ? JSON.stringify(event.output) : ""}`;
    const isRepeat = !withNewReply.delete(event.scope) && seen.has(key);
    seen.add(key);
    return isRepeat;
  };
}
