import type { Delta } from "./types.ts";

/** Passes deltas on. `reset` tells the listener to discard them, if it has had any. */
export function resettable(onDelta: ((delta: Delta) => void) | undefined) {
  let heard = false;
  const send = (delta: Delta) => {
    heard = !delta.reset;
    onDelta?.(delta);
  };
  const reset = () => {
    if (heard) send({ reset: true });
  };
  return { send, reset };
}
