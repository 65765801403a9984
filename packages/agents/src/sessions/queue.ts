// Runs the calls that one process makes on a session one at a time, in order.
import { WorkflowError } from "@loopwright/base";

export function aborted({ reason }: AbortSignal): WorkflowError {
  return new WorkflowError("aborted", "The turn was aborted before it began.", { cause: reason });
}

export function createQueue() {
  let tail: Promise<unknown> = Promise.resolve();
  let size = 0;
  return {
    isEmpty: () => size === 0,

    /** Runs `work` after all that was added before it. Work that is aborted while it waits is rejected at once. */
    add<R>(signal: AbortSignal | undefined, work: () => Promise<R>): Promise<R> {
      const ahead = tail;
      size++;
      const done = new Promise<void>((resolve, reject) => {
        const leave = () => reject(aborted(signal as AbortSignal));
        if (signal?.aborted) return leave();
        signal?.addEventListener("abort", leave, { once: true });
        ahead.then(() => {
          signal?.removeEventListener("abort", leave);
          resolve();
        });
      })
        .then(work)
        .finally(() => size--);
      tail = Promise.allSettled([ahead, done]).then(() => {});
      return done;
    },
  };
}
