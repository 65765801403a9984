// An agent's HTTP routes, as the AI SDK's `useChat` calls them.
import type { Agent } from "@loopwright/agents";
import { isActive, watchRun } from "@loopwright/engine";
import { jsonResponse, parseRequest } from "../errors.ts";
import type { App } from "../http/app.ts";
import { sseResponse } from "../http/sse.ts";
import type { Jobs } from "../jobs.ts";
import type { ServeOptions } from "../options.ts";
import { type Chat, checkReplyIds, isRepeatOf, openChat } from "./chat.ts";
import { STREAM_HEADERS } from "./protocol.ts";
import { Id, readChatRequest } from "./request.ts";
import { storedReplyTexts } from "./streams.ts";
import { chatTurns } from "./turns.ts";

/** How long a page may take from loading the history to asking for the stream. */
const RELOAD_MS = 30_000;

export function addChatRoutes(app: App, agent: Agent<unknown>, options: ServeOptions, jobs: Jobs): void {
  const { store, answers = [] } = options;
  if (options.signals?.length)
    throw new TypeError('A chat has no route for "signals". Send them with runQueue(store).');
  const turns = chatTurns(agent, options, jobs);
  const chatOf = (user: string, id: string) => openChat(agent, store, user, parseRequest(Id, id, ["The chat's id"]));
  /**
   * The turns that were unfinished in a history that was just sent. One may end before the page asks for its stream,
   * and a 204 would then leave the page with half a reply.
   */
  const shownUnfinished = new Set<string>();

  function streamOf(chat: Chat, turnId: string): Response {
    const live = turns.liveReply(chat, turnId);
    return sseResponse(
      (gone) =>
        live?.read(gone) ??
        storedReplyTexts(watchRun(store, turnId, { signal: [gone, jobs.closed] }), answers, jobs.report),
      STREAM_HEADERS,
    );
  }

  app.post("/", async ({ env: { user, json } }) => {
    const request = readChatRequest(await json());
    const chat = chatOf(user, request.chatId);
    const latest = await chat.latestTurn();
    checkReplyIds(chat, latest, request.replyIds);
    if (request.kind === "approve") return turns.approve(chat, request.messageId, request.approvals);
    if (request.kind === "send" && latest && isRepeatOf(latest.labels, request)) return streamOf(chat, latest.id);
    return turns.send(chat, request);
  });

  app.get("/:id", async ({ req, env: { user } }) => {
    const { messages, hasEarlier } = await chatOf(user, req.param("id")).history(answers, req.query("before"));
    const last = messages.at(-1);
    if (last?.metadata?.status === "running" && !shownUnfinished.has(last.id)) {
      const { id } = last;
      shownUnfinished.add(id);
      setTimeout(() => shownUnfinished.delete(id), RELOAD_MS).unref?.();
    }
    const link = `<?before=${encodeURIComponent(messages[0]?.id ?? "")}>; rel="prev"`;
    return jsonResponse(messages, 200, hasEarlier ? { link } : {});
  });

  app.get("/:id/stream", async ({ req, env: { user } }) => {
    const chat = chatOf(user, req.param("id"));
    const latest = await chat.latestTurn();
    const hasStream = latest && (shownUnfinished.delete(latest.id) || isActive(latest.status));
    return hasStream
      ? streamOf(chat, latest.id)
      : new Response(null, { status: 204, headers: { "cache-control": "no-store" } });
  });

  app.post("/:id/stop", async ({ req, env: { user } }) =>
    jsonResponse({ stopped: await turns.stop(chatOf(user, req.param("id"))) }),
  );
}
