// The `act` node: settles every approval, runs the calls, and answers each in the order that they were made.
import type { Context, Frozen, Update } from "loopwright";
import pLimit from "p-limit";
import type { Message } from "../../../models/src/types.ts";
import type { Config } from "./options.ts";
import { type Decision, decide } from "./tools/approval.ts";
import { forModel, type Outcome } from "./tools/results.ts";
import { carryOut } from "./tools/run-call.ts";
import type { Toolbox } from "./tools/toolbox.ts";
import type { AgentState } from "./types.ts";

/** A model that loops can ask for thousands. */
const MAX_CALLS = 200;
const TOO_MANY = `The call did not run: one reply may make at most ${MAX_CALLS} calls.`;

type Decided = Decision & { readonly id: string };

/** With `refuse`, nothing more runs: calls that had finished keep their results, and the rest get that error. */
export async function act(
  state: Frozen<AgentState>,
  ctx: Context,
  { approve, concurrency, maxResultChars, toolbox }: Config & { toolbox: Toolbox },
  refuse?: string,
): Promise<Update<AgentState>> {
  const last = state.messages.at(-1);
  const calls = (last?.role === "assistant" && last.tool_calls) || [];

  // Every scope is opened at once and waits its turn inside, since none can be opened after one has paused.
  const inTurn = pLimit(1);
  const decisions = await Promise.all(
    calls.map(async (call, index): Promise<Decided> => {
      const rules = { toolbox, approve, refuse: index < MAX_CALLS ? refuse : TOO_MANY };
      return { id: call.id, ...(await ctx.scope(call.id, (own) => inTurn(() => decide(call, rules, own)))) };
    }),
  );

  const inSlot = pLimit(concurrency);
  const conditions = { toolbox, maxResultChars, refuse };
  const outcomes: Outcome[] = [];
  for (const group of groups(decisions, toolbox)) {
    const running = group.map((call) => ctx.scope(call.id, (own) => inSlot(() => carryOut(call, conditions, own))));
    outcomes.push(...(await Promise.all(running)));
  }

  const settled = decisions.map((decision, index) => ({ ...decision, outcome: outcomes[index] as Outcome }));
  const results = settled.map(({ id, args, edited, outcome }): Message => {
    // Otherwise the model would report what it asked for as done.
    const note = edited ? `(On approval, the arguments were changed to ${JSON.stringify(args)}.)\n` : "";
    return { role: "tool", tool_call_id: id, content: note + forModel(outcome, maxResultChars) };
  });
  const step = state.steps;
  const records = settled.map(({ tool, capability, args, outcome }) => ({ step, tool, capability, args, ...outcome }));
  return { messages: [...state.messages, ...results], toolCalls: [...state.toolCalls, ...records] };
}

/** The stretches of calls that may run side by side. */
function groups(decisions: readonly Decided[], { entries }: Toolbox): Decided[][] {
  const all: Decided[][] = [[]];
  for (const decision of decisions) {
    if (decision.refusal === undefined && entries.get(decision.tool)?.tool.alone) all.push([decision], []);
    else all.at(-1)?.push(decision);
  }
  return all;
}
