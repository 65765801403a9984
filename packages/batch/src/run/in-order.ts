// Concurrent work over a stream of items, with the results in the order of the items.
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { WorkflowError } from "@loopwright/base";

/** How many results may wait behind a slow item. It bounds the memory, however long the stream is. */
const MAX_WAITING = 1000;

interface Options {
  /** What the work is called in the error for an abort, such as "The batch". */
  readonly name: string;
  readonly concurrency: number | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Return false to hold the next item back until one of those under way has ended. */
  readonly mayStart?: (underWay: number) => boolean;
}

/**
 * Work starts only while the consumer waits for a result, so a slow consumer slows the work. On an abort, an error, or
 * a consumer that leaves, the signal given to `work` aborts, and this ends once all work has.
 */
export async function* inOrder<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  work: (item: Item, signal: AbortSignal) => Promise<Result>,
  { name, concurrency = 8, signal, mayStart = () => true }: Options,
): AsyncGenerator<Result> {
  const source = (async function* () {
    yield* items;
  })();
  const underWay = new Set<AbortController>();
  const results: { outcome?: PromiseSettledResult<Result> }[] = [];
  let reading: "idle" | "busy" | "ended" = "idle";
  let next: [Item] | undefined;
  let wake = () => {};
  const nextChange = () => new Promise<void>((resolve) => (wake = resolve));
  const abortAll = () => {
    for (const controller of underWay) controller.abort(signal?.reason);
    wake();
  };

  async function read(): Promise<void> {
    reading = "busy";
    try {
      const { done, value } = await source.next();
      if (!done) next = [value];
      reading = done ? "ended" : "idle";
    } catch (reason) {
      results.push({ outcome: { status: "rejected", reason } });
      reading = "ended";
    }
    wake();
  }

  async function start(item: Item): Promise<void> {
    const controller = new AbortController();
    const result: (typeof results)[number] = {};
    results.push(result);
    underWay.add(controller);
    const [outcome] = await Promise.allSettled([work(item, controller.signal)]);
    // Without this, items that finish without any I/O would keep timers and Ctrl-C from being handled.
    await yieldToEventLoop();
    result.outcome = outcome;
    underWay.delete(controller);
    wake();
  }

  const hasRoom = () =>
    underWay.size === 0 ||
    (underWay.size < concurrency && results.length < concurrency + MAX_WAITING && mayStart(underWay.size));

  signal?.addEventListener("abort", abortAll);
  try {
    for (;;) {
      const outcome = results[0]?.outcome;
      if (outcome?.status === "rejected") throw outcome.reason;
      if (outcome) {
        results.shift();
        yield outcome.value;
      } else if (results.length === 0 && (reading as string) === "ended") return;
      else if (signal?.aborted) {
        if (results.length === 0) throw signal.reason;
        await nextChange();
      } else if (next && hasRoom()) {
        void start(next[0]);
        next = undefined;
      } else if (!next && reading === "idle") void read();
      else await nextChange();
    }
  } catch (cause) {
    throw signal?.aborted ? new WorkflowError("aborted", `${name} was interrupted.`, { cause }) : cause;
  } finally {
    signal?.removeEventListener("abort", abortAll);
    abortAll();
    while (underWay.size > 0) await nextChange();
    // Not awaited: a source that is waiting for its next item would hold this up.
    source.return().catch(() => {});
  }
}
