// The `think` node: asks the model, which either calls tools or answers.
import { show } from "@loopwright/base";
import type { Context, Frozen, Update } from "@loopwright/engine";
import { type AssistantMessage, cacheOnSuccess, type Message } from "@loopwright/models";
import { openContext } from "./context/fit.ts";
import { withOwnIds } from "./history.ts";
import { citationsIn, passagesShown } from "./knowledge/citations.ts";
import { recall } from "./recall.ts";
import { askUntilUsable, type Setup } from "./reply.ts";
import type { AgentState } from "./types.ts";
import { failTurn } from "./unfinished.ts";

/** Gives nothing if the agent is out of steps. */
export async function think(
  state: Frozen<AgentState>,
  ctx: Context,
  setup: Setup,
): Promise<Update<AgentState> | undefined> {
  const stepsLeft = setup.maxSteps - state.steps;
  if (stepsLeft <= 0) return undefined;
  const history = state.messages as readonly Message[];
  const setIds = (reply: AssistantMessage) => withOwnIds(reply, history, state.earlier?.calls);
  const context = openContext(state, setup, ctx);
  await context.summarizeWindow();

  const ownSystem = history.flatMap((message) => (message.role === "system" ? [message.content] : []));
  const toolbox = setup.toolboxWith([]);
  const instructions = toolbox.capabilities.flatMap((capability) => capability.instructions || []);
  const recalled = await recall(state, toolbox, setup, ctx);
  const prompt = {
    system: typeof setup.system === "function" ? checkSystem(await setup.system(ctx)) : setup.system,
    instructions: [...instructions, ...(state.earlier?.system ?? []), ...ownSystem],
    ...(recalled && { recalled: recalled.texts.map(({ text }) => text) }),
  };

  let sent: readonly Message[] = [];
  async function ask(): ReturnType<typeof askUntilUsable> {
    const given = await context.fit(prompt);
    sent = given.conversation;
    const work = (own: Context) =>
      cacheOnSuccess((cacheGroup) => askUntilUsable({ given, setIds, stepsLeft, cacheGroup }, setup, own));
    // Forgotten on failure, so that a resume does not replay the same bad replies.
    const reply = ctx.scope("reply", work, { forgetOnError: true });
    return reply.catch(async (error) => ((await context.learn(error)) ? ask() : failTurn(error, ctx)));
  }
  const { steps, inputTokens, message, answer } = await ask();

  const progress = { ...context.update(inputTokens), recalled, steps: state.steps + steps };
  if (!message) return undefined;
  // A reply that was stored under key format 1 still has the model's own ids.
  if (!answer) return { ...progress, messages: [...history, setIds(message)] };
  const passages = passagesShown({ messages: history, recalled }, sent, toolbox);
  const citations = passages && citationsIn(answer.output ?? answer.rawOutput ?? null, passages);
  const messages = [...history, { ...message, tool_calls: undefined }];
  return { ...progress, ...answer, citations, status: "done", messages };
}

function checkSystem(system: unknown): string {
  if (typeof system === "string") return system;
  throw new TypeError(`The agent's "system" function must return text, but it returned ${show(system)}.`);
}
