// Asks a model about a text that the examples do not settle, and finds out whether its answers are any better.
import { fingerprint } from "@loopwright/base";
import { addUsage, type Context } from "@loopwright/engine";
import { type ModelChoice, ModelError, type ModelUsage, toModel } from "@loopwright/models";
import { request } from "../request.ts";
import { modelVersion } from "../review/version.ts";
import type { Fit } from "./fit.ts";
import { type LabelledText, type LabelSet, oneOf } from "./labels.ts";
import type { Example, Point } from "./points.ts";
import { keptOnDisk, once } from "./shared.ts";
import { CLOSE_CALL, nearestTo, weigh } from "./weigh.ts";

/** What a model is to choose from. */
export interface Choice {
  labels: readonly string[];
  examples: readonly LabelledText[];
}

export interface Caller {
  model: ModelChoice;
  ctx: Context<unknown> | undefined;
  signal?: AbortSignal | undefined;
}

const EXAMPLES_SHOWN = 2;
const MOST_LABELS_WITH_EXAMPLES = 5;
const EXAMPLE_CHARACTERS = 1000;

/** The labels, with the nearest examples of the first few. Another user's text is never among them. */
export function toChoice(labels: readonly string[], point: Point, all: readonly Example[], user?: string): Choice {
  const visible = all.filter((example) => example.kind !== "name" && (example.user ?? user) === user);
  const examples = labels.slice(0, MOST_LABELS_WITH_EXAMPLES).flatMap((label) => {
    const own = visible.filter((example) => example.label === label);
    return nearestTo(point, own, EXAMPLES_SHOWN).map(({ example }) => ({
      input: [...example.text].slice(0, EXAMPLE_CHARACTERS).join(""),
      output: label,
    }));
  });
  return { labels, examples };
}

export function askModel(where: string, text: string, { descriptions }: LabelSet, choice: Choice, caller: Caller) {
  const lines = choice.labels.map((label) => {
    const description = descriptions.get(label);
    const examples = choice.examples.filter(({ output }) => output === label);
    const heading = `- ${JSON.stringify(label)}${description ? `: ${description}` : ""}`;
    return [heading, ...examples.map(({ input }) => `  For example: ${JSON.stringify(input)}`)].join("\n");
  });
  const system = ["Choose the label that best fits the user's text.", ...lines].join("\n");
  const { model, signal, ctx } = caller;
  return request(where, { model, signal, system, prompt: text, contract: oneOf(choice.labels), check: undefined }, ctx);
}

export const isInvalidOutput = (error: unknown): error is ModelError =>
  error instanceof ModelError && error.code === "invalid_output";

/** Of the texts on which just one of them was right, how often that was the model, and how often the classifier. */
export interface Duel {
  wins: number;
  losses: number;
}

/** By how many standard deviations the model is ahead. */
export const leadOf = ({ wins, losses }: Duel) => (wins - losses) / Math.sqrt(wins + losses || 1);

/** A lead that chance gives one time in twenty. */
export const CLEAR_LEAD = 1.65;

const MOST_TRIED = 40;
const duels = new WeakMap<Fit, Map<unknown, Promise<Duel>>>();

/** Tries the model, once, on examples that were close calls in cross-validation. `usage` is what this call spent. */
export async function tryModel(where: string, fit: Fit, labels: LabelSet, caller: Caller) {
  let usage: ModelUsage = {};
  async function duel(): Promise<Duel> {
    const hard = fit.checks.filter(({ confidence }) => confidence >= 0 && confidence < CLOSE_CALL);
    const score = { wins: 0, losses: 0 };
    // The fingerprints put them in an order that has nothing to do with their labels.
    for (const { index, isRight } of hard.sort((a, b) => (a.text < b.text ? -1 : 1)).slice(0, MOST_TRIED)) {
      if (hard.length < CLEAR_LEAD ** 2 || Math.abs(leadOf(score)) >= 2.5) break;
      const example = fit.examples[index] as Example;
      const others = fit.examples.filter(({ plain }) => plain !== example.plain);
      const choice = toChoice(weigh(example, others, fit.scale).likeliest, example, others);
      const result = await askModel(where, example.text, labels, choice, caller).catch((error) => {
        if (isInvalidOutput(error)) return { output: undefined, usage: error.usage };
        throw error;
      });
      usage = addUsage(usage, result.usage);
      if ((result.output === example.label) !== isRight) score[isRight ? "losses" : "wins"]++;
    }
    return score;
  }
  const started = duels.get(fit) ?? new Map();
  duels.set(fit, started);
  const version = toModel(caller.model).id === undefined ? undefined : modelVersion(caller.model, undefined);
  const id = fit.embedder !== undefined && version !== undefined ? fingerprint([fit.id, version]) : undefined;
  return { ...(await once(started, version ?? caller.model, () => keptOnDisk(id, duel))), usage };
}
