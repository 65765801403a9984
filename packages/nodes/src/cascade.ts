// `cascade`: a cheap model first, and a dearer one only for the answers that would have gone to a person.
import { field, invalid } from "@loopwright/base";
import { addUsage, type Context } from "@loopwright/engine";
import { type Model, type ModelChoice, ModelError, modelId, type NodeEvents, toModel } from "@loopwright/models";
import { type Generated, type Spent, totalSpent, withSpent } from "./answer.ts";

// A registered symbol, so that a second copy of this package in the process can read it too.
const STAGES = Symbol.for("loopwright.cascade");

type MaybeContext = Context<unknown> | undefined;

/**
 * Asks each model only where the answer of the one before it has doubts, or would go to a person under `review`.
 *
 * @example
 * ```ts
 * import { cascade, generate } from "loopwright/nodes";
 * import { z } from "zod";
 *
 * const { output, answeredBy } = await generate({
 *   model: cascade(["local", "openai/gpt-4o"]),
 *   schema: z.object({ port: z.string() }),
 *   prompt: "Where does the ferry go?",
 *   source: "The night ferry sails to Roscoff.",
 * });
 * ```
 */
export function cascade(choices: readonly ModelChoice[]): Model {
  if (!Array.isArray(choices) || choices.length < 2) {
    throw new TypeError(
      'cascade() takes two models or more, cheapest first, as in cascade(["local", "openai/gpt-4o"]).',
    );
  }
  const stages = choices.flatMap((choice) => stagesIn(toModel(choice)) ?? [choice]);
  function refuse(): never {
    throw invalid(
      "A cascade needs an answer to judge, so it serves only generate, structured and text. Try fallback().",
    );
  }
  return Object.assign(refuse, { id: stages.map(modelId).join(" > "), [STAGES]: stages });
}

const stagesIn = (model: unknown): readonly ModelChoice[] | undefined =>
  typeof model === "function" ? Reflect.get(model, STAGES) : undefined;

/** The models that a `model` option stands for, in the order in which they are asked. Only a cascade has several. */
export function stagesOf(own: ModelChoice | undefined, ctx: MaybeContext): readonly (ModelChoice | undefined)[] {
  return stagesIn(own ?? field(ctx?.deps, "model")) ?? [own];
}

/** With no `review`, an answer stands if it has no doubts. With one, review/review.ts decides. */
export async function askInTurn<T>(
  own: ModelChoice | undefined,
  ask: (model: ModelChoice | undefined, ctx: MaybeContext) => Promise<Generated<T>>,
  ctx?: MaybeContext,
): Promise<Generated<T>> {
  const stages = stagesOf(own, ctx);
  if (stages.length === 1) return ask(own, ctx);
  const spent: Spent[] = [];

  /** Gives nothing if the next model is to be asked. */
  async function askStage(stage: number, inner: MaybeContext): Promise<Generated<T> | undefined> {
    const model = modelId(stages[stage] as ModelChoice);
    const isLast = stage === stages.length - 1;
    const answer = await ask(stages[stage], inner).catch((error) => {
      if (isLast || !isBeyondModel(error)) throw withSpent(error, spent);
      return error;
    });
    spent.push(answer);
    if (answer instanceof ModelError) return report(inner, { model, answered: false, reason: answer.code });
    if (!isLast && answer.doubts.length > 0) return report(inner, { model, answered: false, reason: "unsure" });

    await report(inner, { model, answered: true });
    const { attempts, usage } = totalSpent(spent);
    return { ...answer, attempts: [...attempts], usage: addUsage(usage, counterOf(model)), answeredBy: model, stage };
  }

  for (let stage = 0; ; stage++) {
    const work = (inner: MaybeContext) => askStage(stage, inner);
    const answer = await (ctx ? ctx.scope("cascade", work, { input: { stage } }) : work(undefined));
    if (answer) return answer;
  }
}

/** A server that is down says nothing about the input, and must not send every input to the dearer model. */
export const isBeyondModel = (error: unknown): error is ModelError =>
  error instanceof ModelError && (error.code !== "provider_error" || error.reason === "context");

const counterOf = (model: string) => ({ [`answeredBy ${model}`]: 1 });

/** It is a record, so that a resume does not count the answer again. */
export async function report(ctx: MaybeContext, outcome: NodeEvents["cascade"]): Promise<undefined> {
  function tell(run: Context<unknown>): void {
    run.emit({ type: "cascade", ...outcome });
    if (outcome.answered) run.count(counterOf(outcome.model));
  }
  await ctx?.record("outcome", () => tell(ctx), { input: { answered: outcome.answered } });
}
