// For a call that may take several tries: a retry, a member of a fallback, or a request to write a tool call properly.
import { addUsage } from "@loopwright/engine";
import { ModelError, withUsage } from "./error.ts";
import { type CountedReply, toReply } from "./reply.ts";
import type { Delta, Model, ModelRequest, ModelUsage } from "./types.ts";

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

/** `ask` makes one try. Its reply or its ModelError has the usage of all the tries so far. */
export function severalTries(request: ModelRequest) {
  const deltas = resettable(request.onDelta);
  let usage: ModelUsage = {};
  const onUsage = (soFar: ModelUsage) => request.onUsage?.(addUsage(usage, soFar));

  async function ask(model: Model, messages = request.messages): Promise<CountedReply> {
    request.signal?.throwIfAborted();
    try {
      const reply = toReply(await model({ ...request, messages, onDelta: deltas.send, onUsage }));
      usage = addUsage(usage, reply.usage);
      request.onUsage?.(usage);
      return { ...reply, usage };
    } catch (error) {
      request.signal?.throwIfAborted();
      if (!(error instanceof ModelError)) throw error;
      const isFirst = usage.requests === undefined;
      usage = addUsage(usage, error.usage);
      throw isFirst ? error : withUsage(error, usage);
    }
  }
  return { ask, deltas, usage: () => usage };
}
