// Runs one call on a model: it takes a sequence, has it read the prompt, and passes each token to the reply.
import { setImmediate as nextCycle } from "node:timers/promises";
import type { LlamaModel, Token } from "node-llama-cpp";
import type { ChatRequest } from "../endpoint.ts";
import type { ModelReply } from "../types.ts";
import { contextOf, type Slot, SMALL_CONTEXT } from "./context.ts";
import { readPrompt } from "./read-prompt.ts";
import type { ReplyBuilder } from "./reply.ts";
import { isLooping, type Sampling, sample } from "./sample.ts";
import { textReader } from "./token-text.ts";

interface Task {
  prompt: Token[];
  /** The size of the model's context, which has room for the prompt and `maxTokens` more. */
  size: number;
  maxTokens: number;
  grammar: Sampling["grammar"];
  reply: ReplyBuilder;
}

/** A prompt up to this long leaves most replies enough room in the small context. */
const SHORT_PROMPT = SMALL_CONTEXT * 0.75;

const callsUnderWay = new WeakMap<LlamaModel, number>();

/**
 * A short call that is not alone starts in the small context, where many more run side by side. If its reply outgrows
 * that, it goes on in the full one.
 */
export async function write(model: LlamaModel, task: Task, call: ChatRequest): Promise<ModelReply> {
  const count = () => callsUnderWay.get(model) ?? 0;
  callsUnderWay.set(model, count() + 1);
  try {
    // Calls that were started together get here a moment apart.
    await nextCycle();
    const startsSmall = count() > 1 && task.prompt.length <= SHORT_PROMPT && task.size > SMALL_CONTEXT;
    const writeIn = writerOf(model, task, call);
    return (startsSmall && (await writeIn(SMALL_CONTEXT))) || ((await writeIn(task.size)) as ModelReply);
  } finally {
    callsUnderWay.set(model, count() - 1);
  }
}

/** Gives a function that goes on with the reply in a context of some size. It gives nothing if that fills up first. */
function writerOf(model: LlamaModel, { prompt, maxTokens, grammar, reply }: Task, call: ChatRequest) {
  const { settings, logprobs, signal } = call;
  const textOf = textReader(model);
  const written: Token[] = [];
  let cachedTokens: number | undefined;
  let reasoningTokens: number | undefined;

  async function goOn(slot: Slot, soFar: readonly Token[], size: number): Promise<ModelReply | undefined> {
    if (written.length === 0) call.budget?.check();
    const kept = await readPrompt(slot, soFar, signal);
    cachedTokens ??= kept;
    for await (const { token, logprob } of sample(slot, soFar, { settings, logprobs, grammar })) {
      const outputTokens = written.push(token);
      if (reply.answer() === undefined) reasoningTokens = outputTokens;
      const totalTokens = prompt.length + outputTokens;
      const usage = { inputTokens: prompt.length, cachedTokens, outputTokens, totalTokens };
      call.onUsage({ ...usage, ...(reasoningTokens && { reasoningTokens }) });
      signal?.throwIfAborted();
      reply.add({ token: textOf(token), logprob });
      if (model.isEogToken(token)) return reply.finish(true);
      // Without a cap, a model that repeats itself would take minutes to fill its context.
      if (outputTokens >= maxTokens || (settings.maxTokens === undefined && isLooping(written)))
        return reply.finish(false);
      if (totalTokens >= size) break;
    }
    return undefined;
  }

  return async (size: number) => {
    const soFar = [...prompt, ...written];
    return (await contextOf(model, size)).use(soFar, signal, (slot) => goOn(slot, soFar, size));
  };
}
