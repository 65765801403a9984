// The two sources of a reply's stream: a turn that runs in this process, and one that is followed through the store.
import { isActive, type RunEvent, type StoredRun } from "@loopwright/engine";
import type { Client } from "./client.ts";
import { type Chunk, END_OF_STREAM, toEventText } from "./protocol.ts";
import { type Ending, endingOf, Reply } from "./reply.ts";

/** A reply that any number of clients read, each at its own pace. The run never waits for them. */
export class LiveReply {
  readonly #reply: Reply;
  readonly #waiting = new Set<() => void>();
  #hasEnded = false;

  constructor(reply: Reply) {
    this.#reply = reply;
  }

  add(event: RunEvent): void {
    const before = this.#reply.chunks.length;
    this.#reply.add(event);
    if (this.#reply.chunks.length > before) this.#wake();
  }

  get unfinishedText(): string | undefined {
    return this.#reply.unfinishedText;
  }

  /** `failure` is how the turn stands, if its run rejected. */
  end(failure: Ending | undefined): void {
    this.#reply.end(failure);
    this.#hasEnded = true;
    this.#wake();
  }

  /** Sends `first`, then the chunks from index `from` on. */
  async *read(gone: AbortSignal, from = 0, first: readonly Chunk[] = []): AsyncGenerator<string> {
    const { chunks } = this.#reply;
    gone.addEventListener("abort", () => this.#wake(), { once: true });
    if (first.length > 0) yield toEventText(first);
    for (let next = from; !gone.aborted; ) {
      const fresh = chunks.slice(next);
      next += fresh.length;
      if (this.#hasEnded) return yield toEventText(fresh) + END_OF_STREAM;
      if (fresh.length > 0) yield toEventText(fresh);
      else await new Promise<void>((resolve) => this.#waiting.add(resolve));
    }
  }

  #wake(): void {
    for (const resolve of this.#waiting) resolve();
    this.#waiting.clear();
  }
}

/** Deltas are not stored, so here the text comes in the larger pieces that are. */
export async function* storedReplyTexts(
  updates: AsyncIterable<StoredRun>,
  client: Client,
  onError: (error: unknown) => void,
): AsyncGenerator<string> {
  const reply = new Reply(client);
  let ending: Ending = { status: "running" };
  let read = 0;
  try {
    for await (const run of updates) {
      for (const event of run.events.slice(read)) reply.add(event);
      read = run.events.length;
      ending = endingOf(run);
      if (!isActive(run.status)) break;
      if (reply.chunks.length > 0) yield toEventText(reply.chunks.splice(0));
    }
  } catch (error) {
    onError(error);
  }
  reply.end(ending);
  yield toEventText(reply.chunks) + END_OF_STREAM;
}
