// The options that generate, structured and text share, and the checks that they get before any call.
import { checkOptions, show } from "@loopwright/base";
import type { ModelChoice, Settings } from "@loopwright/models";
import type { Chunk } from "./chunk/split.ts";
import type { Contract } from "./contract.ts";
import { LIMITS } from "./limits.ts";
import { facets } from "./reader/shape.ts";

export interface CallOptions {
  /** The default is `deps.model`, then the LOOPWRIGHT_MODEL variable. */
  model?: ModelChoice | undefined;
  /** How many replies to ask for before giving up. The default is 3. */
  maxAttempts?: number | undefined;
  settings?: Settings | undefined;
}

export const CALL_OPTIONS = ["model", "prompt", "system", "check", "maxAttempts", "settings"];
export const EVIDENCE_OPTIONS = ["source", "chunk", "examples", "votes"];

const isCount = (value: unknown, least: number): value is number => Number.isInteger(value) && Number(value) >= least;

const mustBe = (where: string, option: string, wanted: string, value: unknown) =>
  new TypeError(
    `${where}: "${option}" must be ${wanted}, but it is ${typeof value === "number" ? value : show(value)}.`,
  );

export function checkCall(where: string, options: (CallOptions & { prompt?: unknown; check?: unknown }) | undefined) {
  if (options?.prompt === undefined) throw new TypeError(`${where} needs a "prompt".`);
  const { maxAttempts, check } = options;
  if (maxAttempts !== undefined && !isCount(maxAttempts, 1)) {
    throw mustBe(where, "maxAttempts", "a whole number from 1", maxAttempts);
  }
  if (check !== undefined && typeof check !== "function") {
    throw new TypeError(`${where}: "check" must be a function that returns a complaint or nothing.`);
  }
}

export function checkSystem(where: string, system: unknown): void {
  if (system !== undefined && typeof system !== "string") throw mustBe(where, "system", "text", system);
}

export function checkVotes(where: string, votes: unknown): void {
  if (votes !== undefined && !(isCount(votes, 1) && votes <= LIMITS.votes)) {
    throw mustBe(where, "votes", `a whole number from 1 to ${LIMITS.votes}`, votes);
  }
}

export function checkSource(where: string, source: unknown, contract: Contract | undefined): void {
  if (typeof source !== "string") throw mustBe(where, "source", "text", source);
  if (source.length > LIMITS.source) {
    throw new TypeError(`${where}: "source" has ${source.length} characters, and the limit is ${LIMITS.source}.`);
  }
  if (source.trim() === "") throw new TypeError(`${where}: "source" is empty, so no value could be found in it.`);
  if (!contract) {
    throw new TypeError(
      `${where}: "source" needs a "schema", for the values to look for. For text, put it in the prompt.`,
    );
  }
}

export function checkChunk(
  where: string,
  chunk: Chunk | undefined,
  hasSource: boolean,
  contract: Contract | undefined,
) {
  if (chunk === undefined) return;
  checkOptions(`${where}: "chunk"`, chunk, ["chars", "overlap"]);
  const { chars, overlap = 0 } = chunk;
  if (!isCount(chars, 2)) throw mustBe(where, "chunk.chars", "a whole number from 2", chars);
  if (!isCount(overlap, 0) || overlap >= chars) {
    throw mustBe(where, "chunk.overlap", `a whole number from 0 and less than chunk.chars (${chars})`, overlap);
  }
  if (!hasSource) throw new TypeError(`${where}: "chunk" needs a "source" to cut into pieces.`);
  const types = contract ? facets(contract.shape).flatMap((shape) => shape.types ?? []) : [];
  if (!types.includes("object") && !types.includes("array")) {
    throw new TypeError(`${where}: "chunk" needs a schema of an object or a list, so that a piece can give nothing.`);
  }
}
