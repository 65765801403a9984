// Starts, continues and stops the turns of chats, and keeps the replies of those that run in this process.
import { isDeepStrictEqual } from "node:util";
import { type Agent, endTurn, type Session } from "@loopwright/agents";
import { quote } from "@loopwright/base";
import { collection, type RunEvent, type StoredRun, watchRun } from "@loopwright/engine";
import { codeOf, RequestError, refusalOf } from "../errors.ts";
import { sseResponse } from "../http/sse.ts";
import type { Job, Jobs } from "../jobs.ts";
import type { ServeOptions } from "../options.ts";
import { isApproval } from "../questions.ts";
import { runService } from "../runs/service.ts";
import { type Chat, labelsOfRequest, userMessageOf } from "./chat.ts";
import type { Client } from "./client.ts";
import { STREAM_HEADERS } from "./protocol.ts";
import { type Ending, Reply, startChunk } from "./reply.ts";
import type { Approval, MessageRequest } from "./request.ts";
import { LiveReply, storedReplyTexts } from "./streams.ts";
import { shownCall } from "./tool-parts.ts";

/** In one chat and one process: the turn that runs, and those that wait for it. */
const MAX_TURNS_AT_ONCE = 10;

/** With this reason, an abort ends a recoverable run. With any other, the run goes back in the queue. */
const CANCELLED = { code: "cancelled", message: "The user stopped it." };

interface LocalTurn {
  readonly reply: LiveReply;
  readonly job: Job;
  readonly session?: Session<unknown>;
  /** The run's id, once it has begun. */
  id: string | undefined;
}

export function chatTurns(agent: Agent<unknown>, options: ServeOptions, client: Client, jobs: Jobs) {
  const { store, budget, maxSteps } = options;
  const runs = runService(agent, options, jobs);
  /** By chat, a random mark of its last stop. A message that waits on any instance is dropped when that changes. */
  const stops = collection<string>(store, "chat.stops");
  const lastStop = async ({ sessionId }: Chat) => (await stops.get(sessionId))?.value;
  const local = new Map<string, Set<LocalTurn>>();
  const localTurns = ({ sessionId }: Chat) => [...(local.get(sessionId) ?? [])];

  function keepUntilEnded({ sessionId }: Chat, turn: LocalTurn): void {
    const turns = local.get(sessionId) ?? new Set();
    local.set(sessionId, turns.add(turn));
    void turn.job.ended.then(async (outcome) => {
      turns.delete(turn);
      if (turns.size === 0) local.delete(sessionId);
      if (turn.id === undefined) return;
      turn.reply.end("error" in outcome ? await endingAfter(turn.id, turn.reply, outcome.error) : undefined);
    });
  }

  /** A run that was cut short may have been stopped, or handed to a worker. Only the store can tell which. */
  async function endingAfter(id: string, { unfinishedText }: LiveReply, error: unknown): Promise<Ending> {
    const code = codeOf(error);
    if (!["aborted", "run_busy", "store_failed"].includes(code)) return { status: "failed", code };
    const [run] = await store.list({ id }).catch(() => []);
    // Another instance has stopped it, and only this one knows the last words that were shown.
    if (code === "run_busy" && run?.status === "aborted" && unfinishedText) {
      await endTurn(store, run, unfinishedText).catch(jobs.report);
    }
    return { status: run?.status === "aborted" || run?.status === "done" ? "aborted" : "running" };
  }

  /** The reply of a turn from its start, wherever it runs. */
  function stream(chat: Chat, turnId: string): Response {
    const live = localTurns(chat).find(({ id }) => id === turnId)?.reply;
    const stored = (gone: AbortSignal) =>
      storedReplyTexts(watchRun(store, turnId, { signal: [gone, jobs.closed] }), client, jobs.report);
    return sseResponse((gone) => live?.read(gone) ?? stored(gone), STREAM_HEADERS);
  }

  /** Begins a turn, after those that were sent before it, and gives the stream of its reply. */
  async function send(chat: Chat, request: MessageRequest): Promise<Response> {
    const { messageId, kind } = request;
    const [replaced, stopBefore] = await Promise.all([
      kind === "send" ? undefined : chat.turnOf(messageId),
      lastStop(chat),
    ]);
    // This is read second. Otherwise the turn of a copy of this request, begun in between, would be the one replaced.
    const repeated = await chat.turnOfRepeat(request);
    if (repeated) return stream(chat, repeated.id);
    const stored = kind === "regenerate" && replaced && (await store.load(replaced.id));
    const message = stored ? userMessageOf(stored) : request.message;
    if (localTurns(chat).length >= MAX_TURNS_AT_ONCE) {
      throw new RequestError("too_many", `This chat already has ${MAX_TURNS_AT_ONCE} messages that wait for a reply.`);
    }

    const reply = new LiveReply(new Reply(client));
    function onEvent(event: RunEvent): void {
      turn.id = event.runId;
      reply.add(event);
    }
    const { user } = chat;
    // One session object keeps the messages that wait here in the order that they came.
    const session = localTurns(chat).find((other) => other.session)?.session ?? chat.session();
    const isWanted = async () => (await lastStop(chat)) === stopBefore;
    const own = {
      isWanted,
      user,
      messageId,
      labels: labelsOfRequest(request),
      replaces: replaced?.id,
      maxSteps,
      budget,
    };
    const job = jobs.start({ user, onEvent }, (hooks) =>
      session.run([message], { ...hooks, ...own, recoverable: true }),
    );
    const turn: LocalTurn = { reply, job, session, id: undefined };
    keepUntilEnded(chat, turn);

    try {
      await job.accepted;
      return sseResponse((gone) => reply.read(gone), STREAM_HEADERS);
    } catch (error) {
      const code = codeOf(error);
      if (code === "aborted") throw new RequestError("stopped", "The chat was stopped before this message's turn.");
      if (code !== "run_exists" && code !== "run_not_found") throw refusalOf(error);
      // The same request may have got its turn while this copy waited.
      const other = await chat.turnOfRepeat(request);
      if (other) return stream(chat, other.id);
      throw new RequestError("not_found", "The message has left the chat. Load it again.");
    }
  }

  /** Goes on with a paused turn, and gives the rest of its reply. */
  async function approve(chat: Chat, turnId: string, approvals: readonly Approval[]): Promise<Response> {
    const run = await runs.load(chat.user, turnId);
    const earlier = new Reply(client, run.events);
    const from = earlier.chunks.length;
    const reply = new LiveReply(earlier);
    const onEvent = (event: RunEvent) => reply.add(event);
    const job = await runs.answer({ user: chat.user, onEvent }, run, toAnswers(run, approvals));
    keepUntilEnded(chat, { reply, job, id: turnId });
    return sseResponse((gone) => reply.read(gone, from, [startChunk(turnId)]), STREAM_HEADERS);
  }

  /** Drops the messages that wait, and cancels the latest turn wherever it runs. */
  async function stop(chat: Chat): Promise<boolean> {
    if (await chat.latestTurn()) await stops.put(chat.sessionId, crypto.randomUUID());
    // A turn that runs here ends itself, and so stores the text that it has shown.
    const here = localTurns(chat).map(({ job }) => job);
    for (const job of here) job.abort(CANCELLED);
    await Promise.all(here.map(({ ended }) => ended));
    const latest = await chat.latestTurn();
    return (latest !== undefined && (await runs.cancel(latest.id))) || here.length > 0;
  }

  return { send, approve, stop, stream };
}

function toAnswers({ questions, events }: StoredRun, approvals: readonly Approval[]): object {
  // A client sends an approval again until its call has begun.
  const answered = new Set(events.flatMap((event) => (event.type === "answer" ? [event.id] : [])));
  const fresh = approvals.filter(({ approval }) => !answered.has(approval.id));
  if (fresh.length === 0) throw new RequestError("question_closed", "These approvals have been answered already.");

  return Object.fromEntries(
    fresh.map(({ input, approval: { id, approved, reason } }) => {
      const question = questions.find((open) => open.id === id);
      const shown = question && JSON.parse(JSON.stringify(shownCall(question).args));
      if (question && input !== undefined && !isDeepStrictEqual(input, shown)) {
        throw new RequestError(
          "forged_history",
          `The call of approval ${quote(id)} has other arguments than it was given.`,
        );
      }
      const takesReason = !approved && reason && question && isApproval(question);
      return [id, takesReason ? { allowed: false, reason } : approved];
    }),
  );
}
