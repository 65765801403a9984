// Makes a model's contexts. A context is memory for several sequences of one size, which run side by side: the model
// then goes through its weights once for a token of each.
import { totalmem } from "node:os";
import type {
  CustomBatchingPrioritizationStrategy,
  EvaluationPriority,
  LlamaContextSequence,
  LlamaModel,
  Token,
} from "node-llama-cpp";
import pLimit, { type LimitFunction } from "p-limit";
import { failure } from "./failure.ts";
import { type InRound, rounds } from "./rounds.ts";
import { queueFor, type Sequences } from "./sequences.ts";
import { fitThreads, withAllThreads } from "./threads.ts";

/** Sequences of up to this many tokens take so little memory that a context has many. */
export const SMALL_CONTEXT = 1024;
const MAX_SEQUENCES = { small: 16, large: 4 };

/** Sequences beyond the first may bring a context's memory up to this share of the machine's. */
const MEMORY_SHARE = 1 / 16;

/** A thread that has fewer bytes of weights than this costs more than it gives. */
const BYTES_PER_THREAD = 16e6;

/** A sequence, with what it shares with the others of its context. */
export interface Slot {
  sequence: LlamaContextSequence;
  contextTokens: Token[];
  /** The sequence's number. Give it with each step, for `inOrder`. */
  evaluationPriority: EvaluationPriority;
  /** All the sequences of the context. */
  neighbours: readonly LlamaContextSequence[];
  inRound: InRound;
  oneAtATime: LimitFunction;
}

const opened = new WeakMap<LlamaModel, Map<number, Promise<Sequences<Slot>>>>();

/** Every caller of these weights with this context size shares it. */
export function contextOf(model: LlamaModel, contextSize: number): Promise<Sequences<Slot>> {
  const bySize = opened.get(model) ?? new Map<number, Promise<Sequences<Slot>>>();
  const opening =
    bySize.get(contextSize) ??
    withAllThreads(model.llama, () => open(model, contextSize)).catch((cause) => {
      bySize.delete(contextSize);
      const advice = "Lower contextTokens in model().";
      throw failure(`a context of ${contextSize} tokens cannot be made: ${cause.message}`, { advice, cause });
    });
  opened.set(model, bySize.set(contextSize, opening));
  return opening;
}

async function open(model: LlamaModel, contextSize: number): Promise<Sequences<Slot>> {
  const threads = Math.ceil(model.size / BYTES_PER_THREAD);
  const options = { contextSize, threads, batching: { itemPrioritizationStrategy: inOrder } };
  const context = await model
    .createContext({ ...options, sequences: affordableSequences(model, contextSize) })
    .catch(() => model.createContext({ ...options, sequences: 1 }));
  const neighbours = Array.from({ length: context.totalSequences }, () => context.getSequence());
  const shared = { neighbours, inRound: rounds(() => fitThreads(model.llama)), oneAtATime: pLimit(1) };
  return queueFor(
    neighbours.map((sequence, index) => ({
      ...shared,
      sequence,
      evaluationPriority: index as EvaluationPriority,
      get contextTokens() {
        return sequence.contextTokens;
      },
    })),
  );
}

function affordableSequences(model: LlamaModel, contextSize: number): number {
  const one = model.fileInsights.estimateContextResourceRequirements({
    contextSize,
    modelGpuLayers: model.gpuLayers,
    includeGraphOverhead: false,
  });
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  const affordable = Math.floor((memory * MEMORY_SHARE) / (one.cpuRam + one.gpuVram));
  return Math.max(1, Math.min(MAX_SEQUENCES[contextSize <= SMALL_CONTEXT ? "small" : "large"], affordable));
}

/** llama.cpp takes sequences through the weights together only while they come in the order of their numbers. */
const inOrder: CustomBatchingPrioritizationStrategy = ({ items }) =>
  items
    .toSorted((a, b) => a.evaluationPriority - b.evaluationPriority)
    .map((item) => ({ item, processAmount: item.tokens.length }));
