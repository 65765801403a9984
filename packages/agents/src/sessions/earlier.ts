// Keeps a turn's cost from growing with its session.
//
// A turn's state holds only the messages that the model may still be sent. In place of the older ones it has `earlier`,
// which names the turn whose state has the last of them. That state has an `earlier` of its own, and so on back.

import { WorkflowError } from "@loopwright/base";
import type { Frozen, Store, StoredRun } from "@loopwright/engine";
import type { Message } from "@loopwright/models";
import { LRUCache } from "lru-cache";
import { lastCallNumber, turnStartOf, windowStart } from "../history.ts";
import type { Config } from "../options.ts";
import type { AgentState } from "../types.ts";
import { closingMessage } from "../unfinished.ts";

type State = Frozen<AgentState>;
type Earlier = NonNullable<State["earlier"]>;

export const stateOf = (turn: StoredRun) => turn.state as unknown as State;

/** What the next turn keeps of the conversation, which ended with the turn `previous`. */
export async function carryOver(
  store: Store,
  previous: StoredRun,
  { window, summarize }: Pick<Config, "window" | "summarize">,
): Promise<{ messages: readonly Message[]; earlier: Earlier | undefined }> {
  const state = stateOf(previous);
  let { earlier } = state;
  let messages = state.messages as readonly Message[];
  const summarized = state.summary?.upTo ?? 0;
  // With a larger window than before, or a summary that has just been switched on, older messages are needed again.
  if (earlier && summarized < earlier.count && (summarize || window > earlier.window)) {
    messages = await wholeConversation(store, state);
    earlier = undefined;
  }
  if (messages.length > 0 && messages.at(-1)?.role !== "assistant")
    messages = [...messages, closingMessage(previous.events)];

  const { count = 0, calls = 0, system = [] } = earlier ?? {};
  // What the last request left out, no later one will send.
  const cut = Math.max(
    turnStartOf(messages, summarized - count),
    summarize ? 0 : windowStart(messages.slice(0, -1), window),
  );
  if (cut === 0) return { messages, earlier };
  const dropped = messages.slice(0, cut);
  return {
    messages: messages.slice(cut),
    earlier: {
      key: crypto.randomUUID(),
      turn: previous.id,
      count: count + cut,
      calls: lastCallNumber(dropped, calls),
      system: [...system, ...dropped.flatMap((message) => (message.role === "system" ? [message.content] : []))],
      window: Math.min(window, Number.MAX_SAFE_INTEGER),
    },
  };
}

export async function wholeConversation(store: Store, state: State): Promise<readonly Message[]> {
  return Object.freeze((await readEarlier(store, state.earlier)).concat(state.messages as readonly Message[]));
}

/** The states that were read lately, by the `earlier.key` that led to them. A key is random, so none goes stale. */
const recent = new LRUCache<string, Pick<State, "messages" | "earlier">>({
  maxSize: 32_000_000,
  sizeCalculation: ({ messages }) => JSON.stringify(messages).length,
});

/** The messages that `earlier` stands for. */
export async function readEarlier(store: Store, earlier: Earlier | undefined): Promise<readonly Message[]> {
  const pieces: State["messages"][] = [];
  let missing = earlier?.count ?? 0;
  for (let link = earlier; link; ) {
    const { messages, earlier: before } = recent.get(link.key) ?? stateOf(await loadTurn(store, link.turn));
    if (!recent.has(link.key)) recent.set(link.key, { messages, earlier: before });
    const start = Math.min(missing, before?.count ?? 0);
    pieces.push(messages.slice(0, missing - start));
    missing = start;
    link = before;
  }
  return pieces.reverse().flat() as Message[];
}

export async function loadTurn(store: Store, turnId: string): Promise<StoredRun> {
  const run = await store.load(turnId);
  if (run) return run;
  throw new WorkflowError("run_not_found", `The conversation's earlier turn "${turnId}" is no longer in the store.`);
}
