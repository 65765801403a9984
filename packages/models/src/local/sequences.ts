// A sequence is the model's memory of one conversation. A context has several, so that calls can run side by side, and
// further calls wait in line. A sequence keeps what it has read, and a call with the same start does not read it again.
import type { LlamaContextSequence, Token } from "node-llama-cpp";

type Remembering = Pick<LlamaContextSequence, "contextTokens">;

export interface Sequences<Sequence extends Remembering = LlamaContextSequence> {
  /** Waits for a free sequence, and frees it again however `work` ends. */
  use<T>(
    prompt: readonly Token[],
    signal: AbortSignal | undefined,
    work: (sequence: Sequence) => Promise<T>,
  ): Promise<T>;
}

export function queueFor<Sequence extends Remembering>(all: readonly Sequence[]): Sequences<Sequence> {
  /** The one that has been free the longest comes first. */
  const free = [...all];
  const waiting = new Set<(sequence: Sequence) => void>();

  function take(prompt: readonly Token[], signal: AbortSignal | undefined): Sequence | Promise<Sequence> {
    signal?.throwIfAborted();
    if (free.length > 0) return free.splice(bestFor(prompt, free), 1)[0] as Sequence;
    return new Promise((resolve, reject) => {
      const leave = () => {
        waiting.delete(receive);
        reject(signal?.reason);
      };
      const receive = (sequence: Sequence) => {
        waiting.delete(receive);
        signal?.removeEventListener("abort", leave);
        resolve(sequence);
      };
      waiting.add(receive);
      signal?.addEventListener("abort", leave, { once: true });
    });
  }

  return {
    async use(prompt, signal, work) {
      const sequence = await take(prompt, signal);
      try {
        return await work(sequence);
      } finally {
        const [next] = waiting;
        if (next) next(sequence);
        else free.push(sequence);
      }
    },
  };
}

/** The index of the sequence that shares the longest start with the prompt. */
function bestFor(prompt: readonly Token[], free: readonly Remembering[]): number {
  const held = free.map((sequence) => sequence.contextTokens);
  const shared = held.map((tokens) => sharedStart(tokens, prompt));
  const longest = Math.max(...shared);
  const best = shared.indexOf(longest);
  // Most of that one may be another conversation, which is worth keeping while there is an empty sequence.
  const empty = held.findIndex((tokens) => tokens.length === 0);
  return empty >= 0 && longest < (held[best]?.length ?? 0) / 2 && longest < prompt.length / 2 ? empty : best;
}

export function sharedStart(a: readonly Token[], b: readonly Token[]): number {
  const differs = a.findIndex((token, index) => token !== b[index]);
  return differs < 0 ? a.length : differs;
}
