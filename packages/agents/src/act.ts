// The `act` node: settles every approval, runs the calls, and answers each in the order that they were made.
import { isDeepStrictEqual } from "node:util";
import { type Context, type Frozen, isPause, type Update } from "@loopwright/engine";
import type { AssistantMessage, Message, ToolCall } from "@loopwright/models";
import pLimit from "p-limit";
import { resultsOf } from "./context/results.ts";
import type { Setup } from "./reply.ts";
import { asWritten, type Decision, decide } from "./tools/approval.ts";
import { forModel, type Outcome } from "./tools/results.ts";
import { needsLogin, runCall } from "./tools/run-call.ts";
import type { Toolbox } from "./tools/toolbox.ts";
import type { AgentState } from "./types.ts";

/** A model that loops can ask for thousands. */
const MAX_CALLS = 200;
const TOO_MANY = `The call did not run: one reply may make at most ${MAX_CALLS} calls.`;
const SECOND_HANDOFF = "The call did not run: one reply may pass the conversation to only one agent.";

/** With `cancel`, nothing more runs: calls that had finished keep their results, and the rest get that error. */
export async function act(
  state: Frozen<AgentState>,
  ctx: Context,
  { approve, concurrency, maxResultChars, toolboxWith }: Setup,
  cancel?: string,
): Promise<Update<AgentState>> {
  const toolbox = toolboxWith(state.context?.canRead ? [resultsOf(state, maxResultChars).tool] : []);
  const reply = state.messages.at(-1) as AssistantMessage;
  const conversation = state.messages.slice(0, -1) as readonly Message[];
  const calls = reply.tool_calls ?? [];
  const handoffs = calls.filter((call) => toolbox.entries.get(call.function.name)?.tool.handoffTo !== undefined);
  function refusalOf(call: ToolCall, index: number): string | undefined {
    if (index >= MAX_CALLS) return TOO_MANY;
    return handoffs.indexOf(call) > 0 ? SECOND_HANDOFF : cancel;
  }

  // Every scope is opened at once and waits its turn inside, since none can be opened after one has paused.
  const oneAtATime = pLimit(1);
  const decisions = await Promise.all(
    calls.map((call, index) => {
      const rules = {
        toolbox,
        approve,
        conversation,
        refuse: refusalOf(call, index),
        alreadyRan: state.alreadyRan ?? [],
      };
      return ctx.scope(call.id, (own) => oneAtATime(() => decide(call, rules, own)));
    }),
  );

  const limited = pLimit(concurrency);
  const options = { toolbox, maxResultChars, conversation, cancel };
  const outcomes: Outcome[] = [];
  for (const group of concurrentGroups(decisions, toolbox)) {
    const running = group.map((call) => ctx.scope(call.callId, (own) => limited(() => runCall(call, options, own))));
    outcomes.push(...(await allOutcomes(running)));
  }

  const settled = decisions.map((decision, index) => ({ ...decision, outcome: outcomes[index] as Outcome }));
  const results = settled.map(({ callId, args, edited, outcome }): Message => {
    // Otherwise the model would report what it asked for as done.
    const note = edited ? `(On approval, the arguments were changed to ${JSON.stringify(args)}.)\n` : "";
    return { role: "tool", tool_call_id: callId, content: note + forModel(outcome, maxResultChars) };
  });
  const step = state.steps;
  const records = settled.map(({ tool, capability, args, outcome }) => ({ step, tool, capability, args, ...outcome }));
  // Recordings of key format 1 have the arguments as they were written.
  const repaired = ctx.keyFormat === 1 ? reply : withRepairedArguments(reply, decisions);
  return {
    messages: [...conversation, repaired, ...results],
    toolCalls: [...state.toolCalls, ...records],
    agent: settled.find(({ handoffTo, outcome }) => handoffTo && "result" in outcome)?.handoffTo ?? state.agent,
  };
}

/** If one call needs a sign-in, the others end before the run fails, so that a resume finds none cut off. */
function allOutcomes(running: readonly Promise<Outcome>[]): Promise<Outcome[]> {
  return Promise.all(running).catch(async (error) => {
    if (!needsLogin(error)) throw error;
    const thrown = await Promise.all(running.map((call) => call.catch((reason: unknown) => reason)));
    throw thrown.find(isPause) ?? error;
  });
}

/** Broken JSON cannot be sent back to a provider, and the model should see the arguments that were used. */
function withRepairedArguments(reply: AssistantMessage, decisions: readonly Decision[]): AssistantMessage {
  const tool_calls = reply.tool_calls?.map((call, index) => {
    const { proposed } = decisions[index] as Decision;
    if (proposed === undefined || isDeepStrictEqual(asWritten(call.function.arguments), proposed)) return call;
    return { ...call, function: { ...call.function, arguments: JSON.stringify(proposed) } };
  });
  return tool_calls?.some((call, index) => call !== reply.tool_calls?.[index]) ? { ...reply, tool_calls } : reply;
}

/** Splits the calls at each tool that runs `alone`. Those in one group may run side by side. */
function concurrentGroups(decisions: readonly Decision[], { entries }: Toolbox): Decision[][] {
  const all: Decision[][] = [[]];
  for (const decision of decisions) {
    if (decision.refusal === undefined && entries.get(decision.tool)?.tool.alone) all.push([decision], []);
    else all.at(-1)?.push(decision);
  }
  return all;
}
