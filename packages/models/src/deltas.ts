import type { Delta } from "./types.ts";

/** Passes deltas on. `reset` tells the listener to discard them, if it has had any. */
export function resettable(onDelta: ((delta: Delta) => void) | undefined) {
  let hasSent = false;
  const send = (delta: Delta) => {
    hasSent = !delta.reset;
    onDelta?.(delta);
  };
  const reset = () => {
    if (hasSent) send({ reset: true });
  };
  return { send, reset };
}
