// Keeps a turn's cost from growing with its session.
//
// A turn's state holds only the messages that the model may still be sent. In place of the older ones it has `earlier`,
// which names the turn whose state has the last of them. That state has an `earlier` of its own, and so on back.

import { WorkflowError } from "@loopwright/base";
import type { Frozen, Store } from "@loopwright/engine";
import type { Message } from "@loopwright/models";
import { lastCallNumber, windowStart } from "../history.ts";
import type { Config } from "../options.ts";
import type { AgentState } from "../types.ts";

type State = Frozen<AgentState>;
type Earlier = NonNullable<State["earlier"]>;

/** Some providers refuse a user's message that follows a tool's, or another of the user's. */
const NO_ANSWER: Message = { role: "assistant", content: "(This turn ended before I could answer.)" };

/** What the next turn keeps of the conversation, which ended with the turn `previous`. */
export async function carryOver(
  store: Store,
  previous: { id: string; state: State },
  { window, summarize }: Pick<Config, "window" | "summarize">,
): Promise<{ messages: readonly Message[]; earlier: Earlier | undefined }> {
  let { earlier } = previous.state;
  let messages = previous.state.messages as readonly Message[];
  const droppable = summarize ? (previous.state.summary?.upTo ?? 0) : Infinity;
  // With a larger window than before, or a summary that has just been switched on, older messages are needed again.
  if (earlier && (window > earlier.window || droppable < earlier.count)) {
    messages = await wholeConversation(store, previous.state);
    earlier = undefined;
  }
  if (messages.length > 0 && messages.at(-1)?.role !== "assistant") messages = [...messages, NO_ANSWER];

  const { count = 0, calls = 0, system = [] } = earlier ?? {};
  // What the last request left out, no later one will send.
  const cut = Math.min(windowStart(messages.slice(0, -1), window), droppable - count);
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
      window,
    },
  };
}

export async function wholeConversation(store: Store, state: State): Promise<readonly Message[]> {
  const messages = state.messages as readonly Message[];
  return state.earlier ? Object.freeze((await readEarlier(store, state.earlier)).concat(messages)) : messages;
}

/**
 * The messages that were read lately, by `earlier.key`, the most recent last. A key is random and its messages never
 * change, so an entry cannot go stale, and it serves any session object or store connection in this process.
 */
const cache = new Map<string, { messages: readonly Message[]; chars: number }>();
const MAX_CACHED_CHARS = 32_000_000;
let cachedChars = 0;

function takeFromCache(key: string) {
  const entry = cache.get(key);
  cache.delete(key);
  cachedChars -= entry?.chars ?? 0;
  return entry;
}

function putInCache(key: string, entry: { messages: readonly Message[]; chars: number }): void {
  takeFromCache(key);
  for (const oldest of cache.keys()) {
    if (cachedChars + entry.chars <= MAX_CACHED_CHARS) break;
    takeFromCache(oldest);
  }
  cache.set(key, entry);
  cachedChars += entry.chars;
}

/** The messages that `earlier` stands for. It reads back only as far as the first turn that is cached. */
export async function readEarlier(store: Store, earlier: Earlier): Promise<readonly Message[]> {
  let messages: readonly Message[] = [];
  let chars = 0;
  let missing = earlier.count;
  const pieces: (readonly Message[])[] = [];
  for (let link: Earlier | undefined = earlier; link; ) {
    const cached = takeFromCache(link.key);
    if (cached) {
      messages = cached.messages.length === missing ? cached.messages : cached.messages.slice(0, missing);
      chars += cached.chars;
      break;
    }
    const state = await loadState(store, link.turn);
    const start = Math.min(missing, state.earlier?.count ?? 0);
    const piece = state.messages.slice(0, missing - start) as readonly Message[];
    pieces.push(piece);
    chars += JSON.stringify(piece).length;
    missing = start;
    link = state.earlier;
  }
  if (pieces.length > 0) messages = messages.concat(pieces.reverse().flat());
  putInCache(earlier.key, { messages, chars });
  return messages;
}

export async function loadState(store: Store, turnId: string): Promise<State> {
  const run = await store.load(turnId);
  if (run) return run.state as unknown as State;
  throw new WorkflowError("run_not_found", `The conversation's earlier turn "${turnId}" is no longer in the store.`);
}
