// Fits one request to the model's context: it finds the size, makes the cuts, and learns from refusals.
import type { Context, Frozen } from "@loopwright/engine";
import { chooseModel, contextTokensOf, estimateTokens, type Message, ModelError, modelId } from "@loopwright/models";
import { turnStartOf, windowStart } from "../history.ts";
import { type Given, type Setup, toRequest } from "../reply.ts";
import type { AgentState } from "../types.ts";
import { failTurn, withoutRefused } from "../unfinished.ts";
import { resultsOf } from "./results.ts";
import { summarize } from "./summary.ts";
import { type Cuts, cutOlder, cutResults, hasFiles, SHORT_RESULT, viewOf } from "./view.ts";

/** A request of fewer tokens is sent without looking up the size of the context. */
const SMALL = 250;
/** A quarter of the context is kept for the reply, up to this many tokens. */
const LONGEST_REPLY = 32_000;

type Prompt = Pick<Given, "system" | "instructions" | "recalled">;

/** For one step. It starts from the cuts in the state, and `update` gives them back with its own. */
export function openContext(state: Frozen<AgentState>, setup: Setup, ctx: Context) {
  const history = withoutRefused(state.messages as readonly Message[]);
  const results = resultsOf(state, setup.maxResultChars);
  /** The state counts messages from the start of the whole conversation. */
  const offset = state.earlier?.count ?? 0;
  const own = (index = 0) => Math.max(0, index - offset);
  const task = turnStartOf(history, history.length - 1);
  const maxTokens = setup.settings?.maxTokens ?? 0;

  let { summary, context = {} } = state;
  let cuts: Cuts = {
    start: Math.max(windowStart(history, setup.window), own(summary?.upTo)),
    resultsFrom: own(context.resultsFrom),
    filesFrom: own(context.filesFrom),
    resultChars: Infinity,
  };
  /** The tokens of the last request that `fit` gave, and the provider's refusal of it. */
  let sent = 0;
  let refusal: ModelError | undefined;

  const givenWith = (prompt: Prompt, cuts: Cuts, canRead = context.canRead): Given => ({
    ...prompt,
    notes: summary?.text,
    conversation: viewOf(history, cuts, results),
    tools: setup.toolboxWith(canRead ? [results.tool] : []).offered,
  });
  const tokensOf = (given: Given) => Math.ceil(estimateTokens(toRequest(given, setup)) * (context.scale ?? 1));

  /** In tokens. It is looked up once in a run, and again after a handoff. */
  async function sizeOfContext(): Promise<number> {
    if (!context.size || context.size.agent !== state.agent) {
      // A record, so that a resume or a replay makes the same cuts.
      const found = await ctx.record("context", async () => {
        const model = chooseModel(setup.model, ctx.deps);
        return { model: modelId(model), tokens: await contextTokensOf(model) };
      });
      const learnt = context.learnt?.model === found.model ? context.learnt : undefined;
      context = { ...context, size: { ...found, agent: state.agent }, learnt };
    }
    return knownSize();
  }
  const knownSize = () => Math.min(context.size?.tokens ?? Infinity, context.learnt?.tokens ?? Infinity);

  async function summarizeUpTo(from: number, to: number): Promise<void> {
    const size = knownSize() / (context.scale ?? 1);
    summary = {
      text: await summarize(summary?.text, history.slice(from, to), { ...setup, size }, ctx),
      upTo: offset + to,
    };
  }

  /** Makes the request fit in `size` tokens, as far as it can be cut. */
  async function cut(prompt: Prompt, size: number, room: number): Promise<void> {
    const canRead = history.some(({ role }) => role === "tool") || undefined;
    const measure = (tried: Cuts) => tokensOf(givenWith(prompt, tried, canRead));
    const current = Math.max(
      task,
      history.findLastIndex(({ role }) => role === "assistant"),
    );
    const least = measure({ ...cuts, start: current, resultChars: 0 });
    const stated = Math.min(context.size?.tokens ?? Infinity, refusal?.contextTokens ?? Infinity);
    if (least > stated) failTurn(refusal ?? tooLong(least, size), ctx);

    const older = cutOlder(history, cuts, room, measure);
    if (older.start > cuts.start) await summarizeUpTo(cuts.start, older.start);
    cuts = cutResults(history, older, room, measure);
    context = { ...context, canRead: context.canRead ?? canRead, resultsFrom: offset + cuts.resultsFrom };
  }

  return {
    /** With `summarize`, folds what has left the window into the notes. */
    async summarizeWindow(): Promise<void> {
      if (setup.summarize && cuts.start > own(summary?.upTo)) await summarizeUpTo(own(summary?.upTo), cuts.start);
    },

    /** What to send. After a refusal, it throws that if there is no smaller request. */
    async fit(prompt: Prompt): Promise<Given> {
      const before = givenWith(prompt, cuts);
      const fromTokens = tokensOf(before);
      // The steps of older formats were recorded with no cuts.
      const size = ctx.keyFormat < 3 || (fromTokens < SMALL && !context.learnt) ? Infinity : await sizeOfContext();
      const room = size - Math.max(maxTokens, Math.min(size / 4, LONGEST_REPLY));
      const earlier = cuts;
      if (fromTokens > room) await cut(prompt, size, room);

      const given = cuts === earlier ? before : givenWith(prompt, cuts);
      const toTokens = cuts === earlier ? fromTokens : tokensOf(given);
      if (refusal?.reason === "context" && toTokens >= sent) failTurn(refusal, ctx);
      if (toTokens < fromTokens) {
        const counts = countCuts(history, earlier, cuts);
        ctx.emit({
          type: "context.cut",
          ...counts,
          fromTokens,
          toTokens,
          contextTokens: size,
          refused: refusal && true,
        });
      }
      sent = toTokens;
      return given;
    },

    /** Learns from a failed request. It is false if no other request could do better. */
    async learn(error: unknown): Promise<boolean> {
      if (!(error instanceof ModelError) || ctx.keyFormat < 3) return false;
      refusal = error;
      if (error.reason === "context") {
        await sizeOfContext();
        const tokens = Math.floor(Math.min(error.contextTokens ?? Infinity, 0.9 * (sent + maxTokens)));
        context = { ...context, learnt: { model: context.size?.model ?? "", tokens } };
        cuts = { ...cuts, resultChars: Infinity };
        return true;
      }
      // An earlier turn's file may be what it refuses: one that met an outage, or that another model accepted.
      const files = history.slice(Math.max(cuts.start, cuts.filesFrom), task).filter(hasFiles).length;
      if (error.reason !== "rejected" || files === 0 || history.slice(task).some(hasFiles)) return false;
      cuts = { ...cuts, filesFrom: task };
      context = { ...context, filesFrom: offset + task };
      ctx.emit({ type: "context.cut", results: 0, messages: 0, clipped: 0, files, refused: true });
      return true;
    },

    /** `inputTokens` is the provider's count for the last request, which corrects the estimates of the next. */
    update(inputTokens: number | undefined): Pick<Frozen<AgentState>, "summary" | "context"> {
      if (context.size && inputTokens) {
        const scale = Math.ceil((10 * inputTokens * (context.scale ?? 1)) / sent) / 10;
        context = { ...context, scale: Math.min(Math.max(scale, 1), 4) };
      }
      return { summary, context: Object.keys(context).length > 0 ? context : undefined };
    },
  };
}

function tooLong(tokens: number, size: number): ModelError {
  const problem = `The message cannot be sent: with the system prompt and the tools it has about ${tokens} tokens`;
  const fix = "Send a shorter one, or use a model with a larger context.";
  return new ModelError("provider_error", `${problem}, and the model's context holds ${size}. ${fix}`, {
    reason: "context",
  });
}

function countCuts(history: readonly Message[], before: Cuts, after: Cuts) {
  const longResults = (from: number, to: number, chars: number) =>
    history.slice(from, to).filter(({ role, content }) => role === "tool" && content.length > chars).length;
  return {
    results: longResults(Math.max(before.resultsFrom, after.start), after.resultsFrom, SHORT_RESULT),
    messages: after.start - before.start,
    clipped: longResults(Math.max(after.resultsFrom, after.start), history.length, after.resultChars),
  };
}
