// The `fetch` that reaches an HTTP server.
import { setTimeout as sleep } from "node:timers/promises";
import { retryAfterMs } from "@loopwright/models";

const SHORTEST_WAIT_MS = 100;

/** A 429 or 503 with `Retry-After` means that the request was not acted on. It is sent again, for up to `limitMs`. */
export function waitingOutBusy(send: typeof fetch, limitMs: number): typeof fetch {
  return async (url, init) => {
    for (const deadline = Date.now() + limitMs; ; ) {
      const response = await send(url, init);
      const asked = [429, 503].includes(response.status) ? retryAfterMs(response.headers) : undefined;
      const waitMs = Math.max(asked ?? Infinity, SHORTEST_WAIT_MS);
      if (Date.now() + waitMs >= deadline) return response;
      await response.body?.cancel();
      await sleep(waitMs, undefined, { signal: init?.signal ?? undefined });
    }
  };
}

/** For requests to an authorization server, which the client does not time. */
export function withTimeLimit(send: typeof fetch, limitMs: number, signal?: AbortSignal): typeof fetch {
  return (url, init) => {
    const late = AbortSignal.timeout(limitMs);
    return send(url, { ...init, signal: signal ? AbortSignal.any([signal, late]) : late });
  };
}
