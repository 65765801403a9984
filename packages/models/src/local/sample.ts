// Has a sequence write a reply, token by token.
import { randomInt } from "node:crypto";
import type { LlamaGrammarEvaluationState, Token } from "node-llama-cpp";
import type { Settings } from "../types.ts";
import type { Slot } from "./context.ts";

export interface Sampling {
  settings: Settings;
  /** Without it, each `logprob` is 0. It costs a pass over the whole vocabulary for each token. */
  logprobs: boolean;
  /** Asked before each token. */
  grammar: () => LlamaGrammarEvaluationState | undefined;
}

/** Reads what the sequence does not yet hold of `prompt`, and yields each token that follows. It never ends by itself. */
export async function* sample(
  { sequence, evaluationPriority, inRound }: Slot,
  prompt: readonly Token[],
  { settings: { temperature = 0, extra }, logprobs, grammar }: Sampling,
): AsyncGenerator<{ token: Token; logprob: number }> {
  const wanted = { confidence: logprobs && temperature === 0, probabilities: logprobs && temperature > 0 };
  const unread = prompt.slice(sequence.nextTokenIndex);
  const tokens = sequence.evaluateWithMetadata(unread, wanted as { confidence: true; probabilities: true }, {
    temperature,
    topK: 40,
    topP: 1,
    // The library's own seed is the time in seconds, so calls at the same time would all get the same reply.
    seed: randomInt(2 ** 31),
    ...extra,
    grammarEvaluationState: grammar,
    yieldEogToken: true,
    evaluationPriority,
  });
  try {
    for (;;) {
      const { done, value } = await inRound(() => tokens.next());
      if (done) throw new Error("node-llama-cpp gave no next token.");
      const { token, confidence = 1, probabilities } = value;
      yield { token, logprob: Math.log(probabilities ? untempered(probabilities, token, temperature) : confidence) };
    }
  } finally {
    await tokens.return();
  }
}

const LOOP_WINDOW = 600;

/** Whether the last 600 tokens are one passage, three times or more. A small model never finds its way out of that. */
export function isLooping(written: readonly Token[]): boolean {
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
