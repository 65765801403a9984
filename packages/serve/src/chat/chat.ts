// One user's chat, as the store holds it: a session of the agent, with a run for each turn.
import { setImmediate } from "node:timers/promises";
import { type Agent, type AgentState, latestTurn, turnOf, turnsOfMessage } from "@loopwright/agents";
import { fingerprint, quote } from "@loopwright/base";
import type { RunSummary, Store, StoredRun } from "@loopwright/engine";
import { RequestError } from "../errors.ts";
import { toMessage, type UiMessage } from "./protocol.ts";
import { endingOf, Reply } from "./reply.ts";
import type { MessageRequest } from "./request.ts";
import { toUiParts, type UserMessage } from "./user-message.ts";

const TURNS_IN_A_PAGE = 100;

export type Chat = ReturnType<typeof openChat>;

export function openChat(agent: Agent<unknown>, store: Store, user: string, id: string) {
  const { name } = agent.workflow;
  // Two users who choose the same id get separate chats, and so do two agents with different names.
  const sessionId = `chat-${fingerprint([name, user, id])}`;
  const session = () => agent.session({ store, id: sessionId, messages: "turn" });

  function own(turn: RunSummary): RunSummary {
    if (turn.user === user && turn.workflow === name) return turn;
    throw new RequestError("not_found", `There is no chat ${quote(id)}.`);
  }

  /** Oldest first, without those that were regenerated or edited away. */
  const turns = async () => ((await session().turns?.()) ?? []).map(own);

  return {
    id,
    user,
    sessionId,
    session,

    async latestTurn(): Promise<RunSummary | undefined> {
      const turn = await latestTurn(store, sessionId);
      return turn && own(turn);
    },

    /** The turn that this request has had already, if a proxy or a client has sent it again. */
    async turnOfRepeat(request: MessageRequest): Promise<RunSummary | undefined> {
      return findRepeat((await turnsOfMessage(store, sessionId, request.messageId)).map(own), request);
    },

    turnOf: async (messageId: string) => (await turns()).findLast((turn) => userMessageId(turn) === messageId),

    /** The last turns, or the last before the user's message `before`, as the AI SDK's messages. */
    async history(answers: readonly string[], before: string | undefined) {
      const all = await turns();
      const end = before === undefined ? all.length : all.findIndex((turn) => userMessageId(turn) === before);
      if (end < 0)
        throw new RequestError("not_found", `This chat has no message ${quote(before ?? "")} of the user's.`);
      const start = Math.max(0, end - TURNS_IN_A_PAGE);
      const messages: UiMessage[] = [];
      for (const turn of all.slice(start, end)) {
        const run = await store.load(turn.id);
        if (run) messages.push(...messagesOf(run, answers));
        // SQLite answers without yielding, so a long history would otherwise hold up every other chat's stream.
        await setImmediate();
      }
      return { messages, hasEarlier: start > 0 };
    },
  };
}

/** An assistant's message has the id of its turn's run, which ends in the turn's number. */
export function checkReplyIds({ sessionId }: Chat, latest: RunSummary | undefined, ids: readonly string[]): void {
  function numberOf(id: string): number {
    const turn = turnOf(id);
    return turn?.session === sessionId ? turn.number : NaN;
  }
  const forged = ids.find((id) => !(numberOf(id) <= numberOf(latest?.id ?? "")));
  if (forged === undefined) return;
  const fix = "Load the chat's history again, and keep messages of the page's own, such as a greeting, out of it.";
  throw new RequestError("forged_history", `The assistant wrote no message ${quote(forged)} in this chat. ${fix}`);
}

export const labelsOfRequest = ({ chatId, kind, message }: MessageRequest) => ({
  chat: chatId,
  messageHash: fingerprint(message),
  ...(kind === "edit" && { edit: "true" }),
});

/** `turns` are those of the request's message, newest first. */
function findRepeat(turns: readonly RunSummary[], request: MessageRequest): RunSummary | undefined {
  const [newest, ...older] = turns;
  if (!newest) return undefined;
  if (request.kind === "regenerate") return older.some(({ id }) => id === request.replyId) ? newest : undefined;
  const same = turns.find(({ labels }) => labels?.messageHash === fingerprint(request.message));
  if (request.kind === "edit") return same === newest && newest.labels?.edit ? newest : undefined;
  if (same) return same;
  throw new RequestError(
    "key_reused",
    `The id ${quote(request.messageId)} is that of another message. Give each its own.`,
  );
}

/** The id that the client gave the turn's message. A turn that was run from code has none. */
const userMessageId = (turn: RunSummary) => turn.labels?.message ?? `${turn.id}.user`;

export function userMessageOf({ state }: StoredRun): UserMessage {
  return (state as unknown as AgentState).messages.findLast(({ role }) => role === "user") as UserMessage;
}

function messagesOf(run: StoredRun, answers: readonly string[]): UiMessage[] {
  const reply = new Reply({ answers, aiSdk: 7 }, run.events);
  reply.end(endingOf(run));
  return [
    { id: userMessageId(run), role: "user", parts: toUiParts(userMessageOf(run)) },
    toMessage(run.id, reply.chunks),
  ];
}
