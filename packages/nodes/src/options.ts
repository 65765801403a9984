// The options that generate, structured and text share, and the checks that they get before any call.
import { checkRules, invalid, is, required, rule } from "@loopwright/base";
import type { ModelChoice, Settings } from "@loopwright/models";
import type { Chunk } from "./chunk/split.ts";
import type { Contract } from "./contract.ts";
import { LIMITS } from "./limits.ts";
import { facets } from "./reader/shape.ts";
import { SOURCE } from "./source/document.ts";

export interface CallOptions {
  /** The default is `deps.model`, then the LOOPWRIGHT_MODEL variable. */
  model?: ModelChoice | undefined;
  /** How many replies to ask for before giving up. The default is 3. */
  maxAttempts?: number | undefined;
  settings?: Settings | undefined;
}

export const CALL_RULES = {
  model: is.anything,
  prompt: required(rule("text or a list of messages", () => true)),
  system: is.text,
  check: is.function,
  maxAttempts: is.positiveInteger,
  settings: is.anything,
};

export const EVIDENCE_RULES = {
  source: SOURCE,
  chunk: is.object,
  examples: rule("a list of { input, output }", Array.isArray),
  votes: rule(
    `a whole number from 1 to ${LIMITS.votes}`,
    (n) => is.positiveInteger.test(n) && Number(n) <= LIMITS.votes,
  ),
};

export function checkSource(where: string, source: string, contract: Contract | undefined): void {
  if (source.length > LIMITS.source) {
    throw invalid(`${where}: "source" has ${source.length} characters, and the limit is ${LIMITS.source}.`);
  }
  if (source.trim() === "") throw invalid(`${where}: "source" is empty, so no value could be found in it.`);
  if (!contract) throw invalid(`${where}: "source" needs a "schema". For text, put the source in the prompt.`);
}

export function checkChunk(where: string, chunk: Chunk, hasSource: boolean, contract: Contract | undefined): void {
  const chars = rule("a whole number from 2", (n) => is.count.test(n) && Number(n) >= 2);
  const overlap = rule(`a whole number below "chars"`, (n) => is.count.test(n) && Number(n) < chunk.chars);
  checkRules(`the "chunk" of ${where}`, chunk, { chars: required(chars), overlap });
  if (!hasSource) throw invalid(`${where}: "chunk" needs a "source" to cut into pieces.`);
  if (!canBeJoined(contract)) {
    throw invalid(`${where}: "chunk" needs a schema of an object or a list, so that a piece can give nothing.`);
  }
}

export function canBeJoined(contract: Contract | undefined): boolean {
  const types = contract ? facets(contract.shape).flatMap((shape) => shape.types ?? []) : [];
  return types.includes("object") || types.includes("array");
}
