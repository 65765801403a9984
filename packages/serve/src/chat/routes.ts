// An agent's HTTP routes, as the AI SDK's `useChat` calls them.
import type { Agent } from "@loopwright/agents";
import { collection, isActive } from "@loopwright/engine";
import { jsonResponse, parseRequest } from "../errors.ts";
import type { App } from "../http/app.ts";
import type { Jobs } from "../jobs.ts";
import type { ServeOptions } from "../options.ts";
import { checkReplyIds, openChat } from "./chat.ts";
import { installedAiSdk } from "./client.ts";
import { Id, readChatRequest } from "./request.ts";
import { chatTurns } from "./turns.ts";

export interface ChatOptions extends ServeOptions {
  /** The major version of the AI SDK on a chat's page. The default is that of the project's own `ai`, or else 6. */
  aiSdk?: 6 | 7 | undefined;
}

export function addChatRoutes(app: App, agent: Agent<unknown>, options: ChatOptions, jobs: Jobs): void {
  const { store, answers = [], aiSdk = installedAiSdk() } = options;
  if (options.signals?.length)
    throw new TypeError('A chat has no route for "signals". Send them with runQueue(store).');
  const turns = chatTurns(agent, options, { answers, aiSdk }, jobs);
  const chatOf = (user: string, id: string) => openChat(agent, store, user, parseRequest(Id, id, ["The chat's id"]));
  /**
   * By chat, the turn that was unfinished when the history was last sent. It may end before the page asks for its
   * stream, perhaps from another instance, and a 204 would then leave the page with half a reply.
   */
  const shownUnfinished = collection<string>(store, "chat.unfinished");

  app.post("/", async ({ env: { user, json } }) => {
    const request = readChatRequest(await json());
    const chat = chatOf(user, request.chatId);
    checkReplyIds(chat, await chat.latestTurn(), request.replyIds);
    return request.kind === "approve"
      ? turns.approve(chat, request.messageId, request.approvals)
      : turns.send(chat, request);
  });

  app.get("/:id", async ({ req, env: { user } }) => {
    const chat = chatOf(user, req.param("id"));
    const { messages, hasEarlier } = await chat.history(answers, req.query("before"));
    const last = messages.at(-1);
    if (last?.metadata?.status === "running") await shownUnfinished.put(chat.sessionId, last.id);
    const link = `<?before=${encodeURIComponent(messages[0]?.id ?? "")}>; rel="prev"`;
    return jsonResponse(messages, 200, hasEarlier ? { link } : {});
  });

  app.get("/:id/stream", async ({ req, env: { user } }) => {
    const chat = chatOf(user, req.param("id"));
    const latest = await chat.latestTurn();
    const unfinished = await shownUnfinished.get(chat.sessionId);
    if (unfinished) await shownUnfinished.remove({ id: chat.sessionId });
    const hasStream = latest && (unfinished?.value === latest.id || isActive(latest.status));
    return hasStream
      ? turns.stream(chat, latest.id)
      : new Response(null, { status: 204, headers: { "cache-control": "no-store" } });
  });

  app.post("/:id/stop", async ({ req, env: { user } }) =>
    jsonResponse({ stopped: await turns.stop(chatOf(user, req.param("id"))) }),
  );
}
