// A response of server-sent events. Text is made only when the client is ready for it, so a slow client queues nothing.

/** Proxies close a connection that stays silent, often after 30 or 60 seconds. */
const KEEP_ALIVE_MS = 15_000;
const encoder = new TextEncoder();

/** `signal` aborts when the client has gone. */
export type EventSource = (signal: AbortSignal) => AsyncIterator<string>;

export function sseResponse(source: EventSource, headers?: Record<string, string>): Response {
  const gone = new AbortController();
  const texts = source(gone.signal);
  let keepAlive: ReturnType<typeof setInterval> | undefined;

  async function pull(stream: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    keepAlive = setInterval(() => stream.enqueue(encoder.encode(":\n\n")), KEEP_ALIVE_MS);
    const { done, value } = await texts.next().finally(() => clearInterval(keepAlive));
    if (gone.signal.aborted) return;
    if (done) stream.close();
    else stream.enqueue(encoder.encode(value));
  }

  function cancel(): void {
    clearInterval(keepAlive);
    gone.abort();
  }

  return new Response(new ReadableStream({ pull, cancel }, { highWaterMark: 0 }), {
    headers: {
      "content-type": "text/event-stream",
      "cache-control": "no-store, no-transform",
      "x-accel-buffering": "no",
      ...headers,
    },
  });
}
