// A sequence is the model's memory of one conversation. A model has a few, so that calls can run side by side, and
// further calls wait in line. A sequence keeps what it has read, and a call with the same start does not read it again.
import { totalmem } from "node:os";
import type { LlamaContextSequence, LlamaModel, Token } from "node-llama-cpp";

const MAX_SEQUENCES = 4;

/** Sequences beyond the first may bring their memory up to this share of the machine's. */
const MEMORY_SHARE = 1 / 16;

/** A thread that has fewer bytes of weights than this costs more than it gives. */
const BYTES_PER_THREAD = 16e6;

type Remembering = Pick<LlamaContextSequence, "contextTokens">;

export interface Sequences<Sequence extends Remembering = LlamaContextSequence> {
  /** Waits for a free sequence, and frees it again however `work` ends. */
  use<T>(
    prompt: readonly Token[],
    signal: AbortSignal | undefined,
    work: (sequence: Sequence) => Promise<T>,
  ): Promise<T>;
}

const opened = new WeakMap<LlamaModel, Map<number, Promise<Sequences>>>();

/** Every caller of these weights with this context size shares them. */
export function sequencesOf(model: LlamaModel, contextSize: number): Promise<Sequences> {
  const bySize = opened.get(model) ?? new Map<number, Promise<Sequences>>();
  const opening = bySize.get(contextSize) ?? open(model, contextSize);
  opened.set(model, bySize.set(contextSize, opening));
  opening.catch(() => bySize.delete(contextSize));
  return opening;
}

async function open(model: LlamaModel, contextSize: number): Promise<Sequences> {
  const one = model.fileInsights.estimateContextResourceRequirements({
    contextSize,
    modelGpuLayers: model.gpuLayers,
    includeGraphOverhead: false,
  });
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  const affordable = Math.floor((memory * MEMORY_SHARE) / (one.cpuRam + one.gpuVram));
  const sequences = Math.max(1, Math.min(MAX_SEQUENCES, affordable));
  const threads = Math.ceil(model.size / BYTES_PER_THREAD);
  const context = await model
    .createContext({ contextSize, threads, sequences })
    .catch(() => model.createContext({ contextSize, threads, sequences: 1 }));
  return queueFor(Array.from({ length: context.totalSequences }, () => context.getSequence()));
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
