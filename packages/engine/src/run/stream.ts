import type { Listener, RunEvent } from "./events.ts";
import type { RunStream } from "./types.ts";

interface StreamHooks {
  signal?: AbortSignal | undefined;
  onEvent?: Listener | undefined;
}

/**
 * Makes a stream of anything that takes `signal` and `onEvent`, such as a call of `resume`. The work starts at once.
 * Its failure rejects `result`, and is thrown to the reader after the last event.
 *
 * @example
 * ```ts
 * import { type Store, toStream, type Workflow } from "loopwright";
 *
 * export const resumeAsStream = (flow: Workflow, store: Store, id: string) =>
 *   toStream({}, (hooks) => flow.resume(id, { store, ...hooks }));
 * ```
 */
export function toStream<Result>(
  options: StreamHooks | undefined,
  start: (hooks: StreamHooks) => Promise<Result>,
): RunStream<Result> {
  const leaving = new AbortController();
  const { signal, onEvent } = options ?? {};
  let unread: RunEvent[] = [];
  let ended = false;
  let wake = () => {};

  const result = start({
    signal: signal instanceof AbortSignal ? AbortSignal.any([signal, leaving.signal]) : (signal ?? leaving.signal),
    onEvent(event) {
      unread.push(event);
      wake();
      return onEvent?.(event);
    },
  });
  // AbortSignal.any holds its sources weakly, and a timeout's signal that is collected never fires.
  const keptAlive = new Set([signal]);
  const end = () => {
    keptAlive.clear();
    ended = true;
    wake();
  };
  const settled = result.then(end, end);

  async function* read() {
    try {
      while (!ended || unread.length > 0) {
        if (unread.length === 0) await new Promise<void>((resolve) => (wake = resolve));
        const events = unread;
        unread = [];
        yield* events;
      }
      await result;
    } finally {
      leaving.abort(new Error("its stream was left."));
      await settled;
    }
  }
  const events = read();
  return { result, [Symbol.asyncIterator]: () => events };
}
