// Has a sequence read a prompt, and write its reply token by token.
import { randomInt } from "node:crypto";
import type { LlamaContextSequence, LlamaGrammarEvaluationState, Token } from "node-llama-cpp";
import type { Settings, TokenLogprob } from "../types.ts";
import { sharedStart } from "./sequences.ts";
import { fitThreads } from "./threads.ts";
import { textOf } from "./token-text.ts";

/** An abort is noticed after at most this many tokens of a prompt, which a processor reads in a moment. */
const CPU_CHUNK = 128;

/** Reads all of the prompt but its last token, which `sample` needs. Gives how many tokens were there already. */
export async function readPrompt(
  sequence: LlamaContextSequence,
  prompt: readonly Token[],
  signal: AbortSignal | undefined,
): Promise<number> {
  const start = prompt.slice(0, -1);
  const kept = sharedStart(sequence.contextTokens, start);
  await sequence.adaptStateToTokens(start, false);
  const chunk = sequence.model.gpuLayers > 0 ? sequence.context.batchSize : CPU_CHUNK;
  for (let at = kept; at < start.length; at += chunk) {
    signal?.throwIfAborted();
    fitThreads(sequence.model.llama);
    await sequence.evaluateWithoutGeneratingNewTokens(start.slice(at, at + chunk));
  }
  return kept;
}

export interface Sampling {
  settings: Settings;
  /** Without it, each `logprob` is 0. It costs a pass over the whole vocabulary for each token. */
  logprobs: boolean;
  /** Asked before each token. */
  grammar: () => LlamaGrammarEvaluationState | undefined;
}

/**
 * Yields each token as text. A token that ends inside a character has "", and the character comes with the token that
 * completes it. The token that ends the reply has "" and `last`.
 */
export async function* sample(
  sequence: LlamaContextSequence,
  prompt: readonly Token[],
  { settings: { temperature = 0, extra }, logprobs, grammar }: Sampling,
): AsyncGenerator<TokenLogprob & { last: boolean }> {
  const { model } = sequence;
  const wanted = { confidence: logprobs && temperature === 0, probabilities: logprobs && temperature > 0 };
  const tokens = sequence.evaluateWithMetadata(prompt.slice(-1), wanted as { confidence: true; probabilities: true }, {
    temperature,
    topK: 40,
    topP: 1,
    // The library's own seed is the time in seconds, so calls at the same time would all get the same reply.
    seed: randomInt(2 ** 31),
    ...extra,
    grammarEvaluationState: grammar,
    yieldEogToken: true,
  });

  let before: Token[] = [];
  let unfinished: Token[] = [];
  fitThreads(model.llama);
  for await (const { token, confidence = 1, probabilities } of tokens) {
    const logprob = Math.log(probabilities ? untempered(probabilities, token, temperature) : confidence);
    const last = model.isEogToken(token);
    if (!last) unfinished.push(token);
    const text = textOf(model, unfinished, before);
    const whole = last || !text.endsWith("\uFFFD");
    if (whole) [before, unfinished] = [unfinished, []];
    yield { token: whole ? text : "", logprob, last };
    fitThreads(model.llama);
  }
}

const LOOP_WINDOW = 600;

/** Whether the last 600 tokens are one passage, three times or more. A small model never finds its way out of that. */
export function isLooping(written: readonly string[]): boolean {
  if (written.length < LOOP_WINDOW) return false;
  const recent = written.slice(-LOOP_WINDOW);
  for (let period = 1; period <= LOOP_WINDOW / 3; period++) {
    if (recent.every((token, index) => index < period || token === recent[index - period])) return true;
  }
  return false;
}

/** A token's probability as the model gave it, from the candidates' probabilities after the temperature. */
function untempered(candidates: ReadonlyMap<Token, number>, token: Token, temperature: number): number {
  const total = [...candidates.values()].reduce((sum, probability) => sum + probability ** temperature, 0);
  return (candidates.get(token) ?? 0) ** temperature / total;
}
