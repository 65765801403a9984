// Stops one request when its caller aborts, or when the server has been silent for too long.
import { RequestFailure } from "./failure.ts";

export interface Watch {
  /** For the request. Its reason is the caller's, or a RequestFailure. */
  readonly signal: AbortSignal;
  abort(reason?: unknown): void;
  /** Says that something came from the server. */
  heard(): void;
  /** Ends as `work` does, or rejects once the request is stopped. This covers work that ignores its signal. */
  race<T>(work: PromiseLike<T>): Promise<T>;
  /** Ends the watch, and leaves the request as it is. */
  close(): void;
}

export function watchRequest(caller: AbortSignal | undefined, idleTimeoutMs = 240_000): Watch {
  caller?.throwIfAborted();
  const stop = new AbortController();
  const { signal } = stop;
  const abortWithCaller = () => stop.abort(caller?.reason);
  const idle = setTimeout(
    () => stop.abort(new RequestFailure(`nothing came for ${idleTimeoutMs} ms (idleTimeoutMs)`)),
    idleTimeoutMs,
  );
  caller?.addEventListener("abort", abortWithCaller);
  return {
    signal,
    abort: (reason) => stop.abort(reason),
    heard: () => void idle.refresh(),
    race: (work) =>
      new Promise((resolve, reject) => {
        signal.addEventListener("abort", () => reject(signal.reason));
        Promise.resolve(work).then(resolve, reject);
      }),
    close() {
      clearTimeout(idle);
      caller?.removeEventListener("abort", abortWithCaller);
    },
  };
}
