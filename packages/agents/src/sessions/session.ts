// A conversation. Each turn is a run of the agent's workflow, which starts from the messages of the turn before it.
//
// The store keeps the turns in order. Only one runner can create a given id, and a turn begins only once the one before
// it is done, after which no one can resume that. So whoever loses a race reads again and takes the next number.

import { setTimeout as sleep } from "node:timers/promises";
import { is, isLabel, quote, rule, sameJson, WorkflowError } from "@loopwright/base";
import { addUsage, type Frozen, memoryStore, type RunSummary, type StoredRun, toStream } from "@loopwright/engine";
import type { Message } from "@loopwright/models";
import { type Prompt, toMessages } from "@loopwright/nodes";
import pLimit from "p-limit";
import { type Definition, teamOf } from "../definition.ts";
import { guardMessages } from "../guard.ts";
import { startsTurn } from "../history.ts";
import { merge, type Options, RESUME_RULES, START_RULES, split, storedOverrides, withDefaults } from "../options.ts";
import { toResult } from "../result.ts";
import type {
  Agent,
  AgentInput,
  AgentResult,
  AgentState,
  Session,
  SessionOptions,
  TurnOptions,
  TurnResume,
} from "../types.ts";
import { closingMessage } from "../unfinished.ts";
import { carryOver, loadTurn, readEarlier, stateOf, wholeConversation } from "./earlier.ts";
import { endingLoop, endTurn, ignore } from "./end.ts";
import { destructiveToolsIn } from "./replaced.ts";
import {
  currentTurns,
  isTurnOf,
  labelReplacingAfter,
  latestTurn,
  nextTurnId,
  numberOf,
  TURN,
  turnsOfMessage,
  turnsSinceClear,
} from "./turns.ts";

const POLL_MS = 100;
/** On each turn after the first that asked a question. */
const ASKED_LABEL = "loopwright.askedBefore";

/**
 * A turn that quotes the one before it stores no message again, but loading it reads that turn too, and so on back.
 * After this many turns the messages are stored afresh, so that no load reads more.
 */
const LONGEST_CHAIN = 16;

export const SESSION_RULES = {
  store: is.store,
  id: rule(`1 to 400 characters without "${TURN}"`, (id) => isLabel(id) && id.length <= 400 && !id.includes(TURN)),
  messages: is.oneOf("all", "turn"),
};

const TURN_RULES = { ...START_RULES, replaces: is.text, messageId: is.label, isWanted: is.function };

interface SessionSetup extends SessionOptions {
  definition: Definition;
  loopWith: (overrides: Options) => Agent["workflow"];
  overrides: Options;
}

export function openSession<T>(opening: SessionSetup): Required<Session<T>> {
  const { definition, loopWith, store = memoryStore(), id = crypto.randomUUID(), messages: wanted = "all" } = opening;
  const oneAtATime = pLimit(1);

  /** Runs `work` after this session's earlier calls. One that is aborted while it waits is rejected at once. */
  function inOrder<R>(signal: AbortSignal | undefined, work: () => Promise<R>): Promise<R> {
    return new Promise((resolve, reject) => {
      const leave = () => reject(aborted(signal));
      if (signal?.aborted) return leave();
      signal?.addEventListener("abort", leave);
      oneAtATime(async () => {
        signal?.removeEventListener("abort", leave);
        if (!signal?.aborted) await work().then(resolve, reject);
      });
    });
  }

  /** The latest turn. Everything asks for it first, so that no agent reads or carries on another's conversation. */
  async function latest(): Promise<RunSummary | undefined> {
    const last = await latestTurn(store, id);
    if (!last || last.workflow === definition.name) return last;
    const problem = `Session ${quote(id)} belongs to ${quote(last.workflow)}, not ${quote(definition.name)}.`;
    throw new WorkflowError("incompatible_run", `${problem} Choose another id.`);
  }

  /** Calls `begin` once the latest turn is done, and again if another runner gets in first. */
  async function afterLatest<R>(
    { signal, messageId, isWanted }: Pick<TurnOptions<T>, "signal" | "messageId" | "isWanted">,
    begin: (last: StoredRun | undefined) => Promise<R>,
  ): Promise<R> {
    for (;;) {
      if (signal?.aborted) throw aborted(signal);
      const last = await latest();
      if (isWanted && !(await isWanted())) throw aborted(signal);
      // This is read after the latest turn. So if the message gets a turn after it, that turn takes the id that `begin` wants.
      const [repeated] = messageId === undefined ? [] : await turnsOfMessage(store, id, messageId);
      if (repeated) throw new WorkflowError("run_exists", `The message has had its turn: ${quote(repeated.id)}.`);

      if (last?.status === "running") await sleep(POLL_MS, undefined, { signal }).catch(() => {});
      else if (last && last.status !== "done") await endTurn(store, last);
      else {
        const result = await begin(last && (await loadTurn(store, last.id))).catch(ignore("run_exists"));
        if (result) return result;
      }
    }
  }

  /** The turn before this one, and the turns that leave the conversation with it. */
  async function splitAt(turnId: string): Promise<{ before: RunSummary | undefined; replaced: RunSummary[] }> {
    const turns = await currentTurns(store, id);
    const index = turns.findIndex((turn) => turn.id === turnId);
    if (index >= 0) return { before: turns[index - 1], replaced: turns.slice(index) };
    throw new WorkflowError("run_not_found", `Session ${quote(id)} has no turn ${quote(turnId)} to replace.`);
  }

  /** What a turn takes over from the conversation so far. With `quote`, those messages need not be stored again. */
  async function continueFrom(previous: StoredRun | undefined, overrides: Options) {
    if (!previous) return { input: { messages: [] }, quote: false };
    const state = stateOf(previous);
    const kept = await carryOver(store, previous, withDefaults(merge(definition.options, overrides)));
    // If the agent that had the conversation has since been removed, the first one has it again.
    const agent = state.agent !== undefined && teamOf(definition).has(state.agent) ? state.agent : undefined;
    const quote = kept.earlier === state.earlier && numberOf(previous) % LONGEST_CHAIN !== 0;
    // Each turn looks the size up afresh, since the model may have changed.
    const context = state.context && { ...state.context, size: undefined };
    return { input: { ...kept, summary: state.summary, context, agent }, quote };
  }

  async function replaceFrom(turnId: string, overrides: Options) {
    const { before, replaced } = await splitAt(turnId);
    const { input } = await continueFrom(before && (await loadTurn(store, before.id)), overrides);
    const tools = destructiveToolsIn(await Promise.all(replaced.map((turn) => loadTurn(store, turn.id))));
    const alreadyRan = tools.length > 0 ? tools : undefined;
    return { input: { ...input, alreadyRan }, quote: false, labels: labelReplacingAfter(before) };
  }

  const hasMemory = (overrides: Options) =>
    merge(definition.options, overrides).capabilities?.some(({ isPersonal }) => isPersonal);

  /** A conversation holds what was remembered of its user, so with a memory it stays that user's. */
  function userOf(given: string | undefined, last: RunSummary | StoredRun | undefined, overrides: Options) {
    if (!hasMemory(overrides) || last?.user === undefined) return given;
    if ((given ?? last.user) === last.user) return last.user;
    const problem = `Session ${quote(id)} is another user's, and may hold what is remembered of them.`;
    throw new WorkflowError("incompatible_run", `${problem} Choose another id.`);
  }

  async function run<U>(prompt: Prompt, call?: TurnOptions<U>): Promise<AgentResult<U>> {
    const [given, { replaces, messageId, isWanted, ...rest }] = split("run()", call, TURN_RULES);
    const overrides = merge(opening.overrides, given);
    const unguarded = toMessages("run()", prompt, "the prompt");
    const loop = loopWith(overrides);

    return inOrder(rest.signal, async () => {
      // These come first, so that a refusal leaves a paused turn as it is.
      if (rest.user !== undefined && hasMemory(overrides)) userOf(rest.user, await latest(), overrides);
      let added = await guardMessages(definition, unguarded, rest);
      if (replaces !== undefined) {
        await splitAt(replaces);
        // A turn's own message has been through the guards. They may still block it, but must not rewrite it again.
        const { messages } = stateOf(await loadTurn(store, replaces));
        if (sameJson([messages.findLast(({ role }) => role === "user")], unguarded)) added = unguarded;
      }

      const once = { signal: rest.signal, isWanted, messageId: replaces === undefined ? messageId : undefined };
      return afterLatest(once, async (last) => {
        const start: Start = await (replaces === undefined
          ? continueFrom(last, overrides)
          : replaceFrom(replaces, overrides));
        // Read now, since a failure to read after the turn would look like a failure of the turn.
        const earlier = wanted === "all" ? await readEarlier(store, start.input.earlier) : [];
        const messages = [...start.input.messages, ...added];
        const labels = {
          ...rest.labels,
          ...start.labels,
          ...labelIfAsked(last),
          ...(messageId && { message: messageId }),
        };
        const follows = last && { id: last.id, quote: start.quote };
        const options = {
          ...rest,
          labels,
          store,
          user: userOf(rest.user, last, overrides),
          id: nextTurnId(id, last),
          follows,
        };
        const running = loop.run({ ...start.input, messages, overrides: storedOverrides(overrides) }, options);
        return toResult<U>(running, definition, overrides, (state) => messagesOf(state, earlier));
      });
    });
  }

  async function resume<U>(first?: string | TurnResume<U>, second?: TurnResume<U>): Promise<AgentResult<U>> {
    const call = typeof first === "string" ? second : (first ?? second);
    const [given, rest] = split("resume()", call, RESUME_RULES);
    const overrides = merge(opening.overrides, given);

    return inOrder(rest.signal, async () => {
      const last = await latest();
      const turnId = typeof first === "string" ? first : last?.id;
      if (turnId === undefined || !isTurnOf(id, turnId)) {
        throw new WorkflowError("run_not_found", `Session ${quote(id)} has no turn ${turnId ? quote(turnId) : "yet"}.`);
      }
      if (turnId !== first && rest.answer !== undefined && last?.labels?.[ASKED_LABEL]) {
        const problem = `Session ${quote(id)} has asked in earlier turns too, so this answer could be meant for one of those.`;
        const fix = `Name the turn, as in resume(${quote(turnId)}, { answer }), or give "answers" by the question's id.`;
        throw new WorkflowError("invalid_answer", `${problem} ${fix}`);
      }
      return toResult<U>(loopWith(overrides).resume(turnId, { ...rest, store }), definition, overrides, async (state) =>
        messagesOf(state, wanted === "all" ? await readEarlier(store, state.earlier) : []),
      );
    });
  }

  function messagesOf(state: Frozen<AgentState>, earlier: readonly Message[]): readonly Message[] {
    const held = state.messages as readonly Message[];
    return Object.freeze(
      wanted === "turn" ? held.slice(Math.max(0, held.findLastIndex(startsTurn))) : earlier.concat(held),
    );
  }

  return {
    id,
    run,
    resume,
    stream: (prompt, call) => toStream(call, (hooks) => run(prompt, { ...call, ...hooks })),
    turns: async () => ((await latest()) ? currentTurns(store, id) : []),

    async usage() {
      const turns = (await latest()) ? await turnsSinceClear(store, id) : [];
      return turns.reduce((sum, turn) => addUsage(sum, turn.usage), {});
    },

    async transcript() {
      const last = await latest();
      if (!last) return [];
      const turn = await loadTurn(store, last.id);
      const messages = await wholeConversation(store, stateOf(turn));
      const wasStopped = turn.status === "aborted" && messages.at(-1)?.role !== "assistant";
      return wasStopped ? [...messages, closingMessage(turn.events)] : messages;
    },

    // Adds an empty turn that follows no other. Deleting the old ones instead would not be one atomic step.
    clear: () =>
      oneAtATime(async () => {
        await afterLatest({}, async (last) => {
          const options = { store, id: nextTurnId(id, last), labels: labelIfAsked(last) };
          return last ? endingLoop(definition.name).run({ messages: [] }, options) : "already empty";
        });
        if (!opening.store) await store.prune();
      }),
  };
}

/** How a turn begins, but for its own messages. */
interface Start {
  input: Frozen<AgentInput>;
  quote: boolean;
  labels?: Record<string, string>;
}

function labelIfAsked(last: StoredRun | undefined) {
  const hasAsked = last?.labels?.[ASKED_LABEL] || last?.events.some(({ type }) => type === "question");
  return hasAsked ? { [ASKED_LABEL]: "true" } : undefined;
}

function aborted(signal: AbortSignal | undefined): WorkflowError {
  return new WorkflowError("aborted", "The turn was aborted before it began.", { cause: signal?.reason });
}
