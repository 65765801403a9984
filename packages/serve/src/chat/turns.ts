// Starts, continues and stops the turns of chats, and keeps the replies of those that run in this process.
import { isDeepStrictEqual } from "node:util";
import type { Agent, Session } from "@loopwright/agents";
import { quote } from "@loopwright/base";
import type { RunEvent, RunSummary, StoredRun } from "@loopwright/engine";
import { codeOf, RequestError, refusalOf } from "../errors.ts";
import { sseResponse } from "../http/sse.ts";
import type { Job, Jobs } from "../jobs.ts";
import type { ServeOptions } from "../options.ts";
import { isApproval } from "../questions.ts";
import { runService } from "../runs/service.ts";
import { type Chat, isRepeatOf, labelsOfMessage, userMessageOf } from "./chat.ts";
import { STREAM_HEADERS } from "./protocol.ts";
import { type Ending, Reply, replyFrom, startChunk } from "./reply.ts";
import type { Approval, ChatRequest } from "./request.ts";
import { LiveReply } from "./streams.ts";
import { shownCall } from "./tool-parts.ts";

/** In one chat and one process: the turn that runs, and those that wait for it. */
const MAX_TURNS_AT_ONCE = 10;

interface LocalTurn {
  readonly labels: RunSummary["labels"];
  readonly reply: LiveReply;
  readonly job: Job;
  readonly session?: Session<unknown>;
  /** The run's id, once it has begun. */
  id: string | undefined;
}

export function chatTurns(agent: Agent<unknown>, options: ServeOptions, jobs: Jobs) {
  const { store, budget, maxSteps, answers = [] } = options;
  const runs = runService(agent, options, jobs);
  const local = new Map<string, Set<LocalTurn>>();
  const localTurns = ({ sessionId }: Chat) => [...(local.get(sessionId) ?? [])];

  function keepUntilEnded({ sessionId }: Chat, turn: LocalTurn): void {
    const turns = local.get(sessionId) ?? new Set();
    local.set(sessionId, turns.add(turn));
    void turn.job.ended.then(async (outcome) => {
      turns.delete(turn);
      if (turns.size === 0) local.delete(sessionId);
      if (turn.id === undefined) return;
      turn.reply.end("error" in outcome ? await endingAfter(turn.id, outcome.error) : undefined);
    });
  }

  /** A run that was cut short may have been stopped, or handed to a worker. Only the store can tell which. */
  async function endingAfter(id: string, error: unknown): Promise<Ending> {
    const code = codeOf(error);
    if (!["aborted", "run_busy", "store_failed"].includes(code)) return { status: "failed", code };
    const [run] = await store.list({ id }).catch(() => []);
    return { status: run?.status === "aborted" || run?.status === "done" ? "aborted" : "running" };
  }

  /** Begins a turn, after those that were sent before it, and gives the stream of its reply. */
  async function send(chat: Chat, request: Extract<ChatRequest, { message: unknown }>): Promise<Response> {
    const { messageId, kind } = request;
    const replaced = kind === "send" ? undefined : await chat.turnOf(messageId);
    const stored = kind === "regenerate" && replaced && (await store.load(replaced.id));
    const message = stored ? userMessageOf(stored) : request.message;

    const repeated = kind === "send" && localTurns(chat).find((turn) => isRepeatOf(turn.labels, request));
    if (repeated) return streamOnceBegun(repeated);
    if (localTurns(chat).length >= MAX_TURNS_AT_ONCE) {
      throw new RequestError("too_many", `This chat already has ${MAX_TURNS_AT_ONCE} messages that wait for a reply.`);
    }

    const reply = new LiveReply(new Reply(answers));
    function onEvent(event: RunEvent): void {
      turn.id = event.runId;
      reply.add(event);
    }
    const { user } = chat;
    // One session object keeps the messages that wait here in the order that they came.
    const session = localTurns(chat).find((other) => other.session)?.session ?? chat.session();
    const labels = { chat: chat.id, ...labelsOfMessage(request) };
    const job = jobs.start({ user, onEvent }, (hooks) => {
      const own = { ...(maxSteps && { maxSteps }), ...(replaced && { replaces: replaced.id }) };
      return session.run([message], { ...hooks, ...own, user, labels, budget, recoverable: true });
    });
    const turn: LocalTurn = { labels, reply, job, session, id: undefined };
    keepUntilEnded(chat, turn);
    return streamOnceBegun(turn);
  }

  async function streamOnceBegun({ job, reply }: LocalTurn): Promise<Response> {
    await job.accepted.catch((error) => {
      const code = codeOf(error);
      if (code === "aborted") throw new RequestError("stopped", "The chat was stopped before this message's turn.");
      if (code === "run_not_found")
        throw new RequestError("not_found", "The message has left the chat. Load it again.");
      throw refusalOf(error);
    });
    return sseResponse((gone) => reply.read(gone), STREAM_HEADERS);
  }

  /** Goes on with a paused turn, and gives the rest of its reply. */
  async function approve(chat: Chat, turnId: string, approvals: readonly Approval[]): Promise<Response> {
    const run = await runs.load(chat.user, turnId);
    const earlier = replyFrom(run.events, answers);
    const from = earlier.chunks.length;
    const reply = new LiveReply(earlier);
    const onEvent = (event: RunEvent) => reply.add(event);
    const job = await runs.answer({ user: chat.user, onEvent }, run, toAnswers(run, approvals));
    keepUntilEnded(chat, { labels: run.labels, reply, job, id: turnId });
    return sseResponse((gone) => reply.read(gone, from, [startChunk(turnId)]), STREAM_HEADERS);
  }

  /** Drops the messages that wait, and cancels the latest turn wherever it runs. */
  async function stop(chat: Chat): Promise<boolean> {
    const waiting = localTurns(chat).filter(({ id }) => id === undefined);
    for (const { job } of waiting) job.abort();
    await Promise.all(waiting.map(({ job }) => job.ended));
    const latest = await chat.latestTurn();
    const cancelled = latest !== undefined && (await runs.cancel(latest.id));
    for (const { id, job } of localTurns(chat)) if (id === latest?.id) job.abort();
    return cancelled || waiting.length > 0;
  }

  const liveReply = (chat: Chat, turnId: string) => localTurns(chat).find(({ id }) => id === turnId)?.reply;

  return { send, approve, stop, liveReply };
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
