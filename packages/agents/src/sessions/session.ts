// A conversation. Each turn is a run of the agent's workflow, which starts from the messages of the turn before it.
//
// The store keeps the turns in order. Only one runner can create a given id, and a turn begins only once the one before
// it is done, after which no one can resume that. So whoever loses a race reads again and takes the next number.

import { setTimeout as sleep } from "node:timers/promises";
import { is, isLabel, rule, sameJson, show, WorkflowError } from "@loopwright/base";
import {
  addUsage,
  memoryStore,
  type RunEvent,
  type RunResult,
  type RunSummary,
  type Store,
  toStream,
} from "@loopwright/engine";
import type { Message } from "@loopwright/models";
import { type Prompt, toMessages } from "@loopwright/nodes";
import pLimit from "p-limit";
import { type Definition, teamOf } from "../definition.ts";
import { guardMessages } from "../guard.ts";
import { startsTurn } from "../history.ts";
import { loopOf } from "../loop.ts";
import { merge, type Options, RESUME_RULES, START_RULES, split, storedOverrides, withDefaults } from "../options.ts";
import { toResult } from "../result.ts";
import type { Agent, AgentResult, AgentState, Session, SessionOptions, TurnOptions, TurnResume } from "../types.ts";
import { carryOver, loadState, readEarlier, wholeConversation } from "./earlier.ts";
import {
  currentTurns,
  isTurnOf,
  labelReplacingAfter,
  latestTurn,
  nextTurnId,
  numberOf,
  TURN,
  turnsSinceClear,
} from "./turns.ts";

const POLL_MS = 100;
const MOVED_ON = "The conversation moved on before this call had finished.";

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

interface SessionSetup extends SessionOptions {
  definition: Definition;
  loopWith: (overrides: Options) => Agent["workflow"];
  overrides: Options;
}

export function openSession<T>(opening: SessionSetup): Required<Session<T>> {
  const { definition, loopWith, store = memoryStore(), id = crypto.randomUUID(), messages: wanted = "all" } = opening;
  const oneAtATime = pLimit(1);
  /** The ids of the questions that the call under way has asked so far. */
  let asked: readonly string[] = [];
  let unfinished = 0;

  const cancellingLoop = () => loopOf({ name: definition.name, options: {} }, { cancel: MOVED_ON });

  /** Calls `begin` once the latest turn is done, and again if another runner gets in first. */
  async function afterLatest<R>(signal: AbortSignal | undefined, begin: (last: RunSummary | undefined) => Promise<R>) {
    for (;;) {
      if (signal?.aborted) throw aborted(signal);
      const last = await latestTurn(store, id);
      if (last && last.workflow !== definition.name) {
        const problem = `Session ${show(id)} belongs to ${show(last.workflow)}, not ${show(definition.name)}.`;
        throw new WorkflowError("incompatible_run", `${problem} Choose another id.`);
      }
      if (last?.status === "running") await sleep(POLL_MS, undefined, { signal }).catch(() => {});
      else if (last && last.status !== "done") {
        const onQuestion = () => ({ allowed: false, reason: MOVED_ON });
        await cancellingLoop().resume(last.id, { store, onQuestion }).catch(ignore("run_busy", "run_finished"));
      } else {
        const result = await begin(last).catch(ignore("run_exists"));
        if (result) return result;
      }
    }
  }

  async function turnBefore(turnId: string): Promise<RunSummary | undefined> {
    const turns = await currentTurns(store, id);
    const index = turns.findIndex((turn) => turn.id === turnId);
    if (index >= 0) return turns[index - 1];
    throw new WorkflowError("run_not_found", `Session ${show(id)} has no turn ${show(turnId)} to replace.`);
  }

  /** A turn's input, but for the new messages. `droppedOlder` says that older messages have just been moved out of the state. */
  async function continueFrom(previous: RunSummary | undefined, overrides: Options) {
    if (!previous) return { messages: [], earlier: undefined, droppedOlder: false };
    const state = await loadState(store, previous.id);
    const kept = await carryOver(store, { id: previous.id, state }, withDefaults(merge(definition.options, overrides)));
    // If the agent that had the conversation has since been removed, the first one has it again.
    const agent = state.agent !== undefined && teamOf(definition).has(state.agent) ? state.agent : undefined;
    return { ...kept, summary: state.summary, agent, droppedOlder: kept.earlier !== state.earlier };
  }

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

  /** Runs `work` in its place in the queue, with a listener that notes the questions that it asks. */
  function enqueue<R>(call: Pick<TurnOptions<T>, "signal" | "onEvent">, work: (onEvent: Listener) => Promise<R>) {
    const { signal, onEvent } = call;
    const listener: Listener = (event) => {
      if (event.type === "question") asked = [...asked, event.id];
      if (event.type === "run.end") asked = event.questions?.map((question) => question.id) ?? [];
      return onEvent?.(event);
    };
    // The engine says what is wrong with a listener that is no function.
    const checked = onEvent === undefined || typeof onEvent === "function" ? listener : onEvent;
    unfinished++;
    return inOrder(signal, () => work(checked).finally(() => (asked = []))).finally(() => unfinished--);
  }

  async function run<U>(prompt: Prompt, call?: TurnOptions<U>): Promise<AgentResult<U>> {
    const [given, { replaces, ...rest }] = split("run()", call, { ...START_RULES, replaces: is.text });
    const overrides = merge(opening.overrides, given);
    const unguarded = toMessages("run()", prompt, "the prompt");
    const loop = loopWith(overrides);

    return enqueue(rest, async (onEvent) => {
      // These come first, so that a refusal leaves a paused turn as it is.
      const guarded = await guardMessages(definition, unguarded, rest);
      if (replaces !== undefined) await turnBefore(replaces);
      // A turn's own message has been through the guards. They may still block it, but must not rewrite it again.
      const added = replaces !== undefined && (await isMessageOf(store, replaces, unguarded)) ? unguarded : guarded;

      return afterLatest(rest.signal, async (last) => {
        const previous = replaces === undefined ? last : await turnBefore(replaces);
        const { droppedOlder, ...kept } = await continueFrom(previous, overrides);
        // Read now, since a failure to read after the turn would look like a failure of the turn.
        const earlier = wanted === "all" ? await readEarlier(store, kept.earlier) : [];
        const input = { ...kept, messages: [...kept.messages, ...added], overrides: storedOverrides(overrides) };
        const quote = !droppedOlder && replaces === undefined && numberOf(last) % LONGEST_CHAIN !== 0;
        const follows = last && { id: last.id, quote };
        const labels = replaces === undefined ? rest.labels : { ...rest.labels, ...labelReplacingAfter(previous) };
        const result = await loop.run(input, { ...rest, labels, onEvent, store, id: nextTurnId(id, last), follows });
        return finish<U>(result, overrides, earlier);
      });
    });
  }

  async function resume<U>(first?: string | TurnResume<U>, second?: TurnResume<U>): Promise<AgentResult<U>> {
    const call = typeof first === "string" ? second : (first ?? second);
    const [given, rest] = split("resume()", call, RESUME_RULES);
    const overrides = merge(opening.overrides, given);
    // An `answer` names no question. If it has to wait in the queue, the open question may be another by then.
    const answerable = rest.answer !== undefined && unfinished > 0 ? asked : undefined;

    return enqueue(rest, async (onEvent) => {
      const turnId = typeof first === "string" ? first : (await latestTurn(store, id))?.id;
      if (turnId === undefined || !isTurnOf(id, turnId)) {
        throw new WorkflowError("run_not_found", `Session ${show(id)} has no turn ${turnId ? show(turnId) : "yet"}.`);
      }
      if (answerable) await refuseLaterQuestions(store, turnId, answerable);
      const result = await loopWith(overrides).resume(turnId, { ...rest, onEvent, store });
      return finish<U>(result, overrides, wanted === "all" ? await readEarlier(store, result.state.earlier) : []);
    });
  }

  function finish<U>(result: RunResult<AgentState>, overrides: Options, earlier: readonly Message[]) {
    const held = result.state.messages as readonly Message[];
    const messages = wanted === "turn" ? held.slice(Math.max(0, held.findLastIndex(startsTurn))) : earlier.concat(held);
    return toResult<U>(result, overrides.schema ?? definition.options.schema, Object.freeze(messages));
  }

  return {
    id,
    run,
    resume,
    stream: (prompt, call) => toStream(call, (hooks) => run(prompt, { ...call, ...hooks })),
    turns: () => currentTurns(store, id),
    usage: async () => (await turnsSinceClear(store, id)).reduce((sum, turn) => addUsage(sum, turn.usage), {}),

    async transcript() {
      const last = await latestTurn(store, id);
      return last ? wholeConversation(store, await loadState(store, last.id)) : [];
    },

    // Adds an empty turn that follows no other. Deleting the old ones instead would not be one atomic step.
    clear: () =>
      oneAtATime(async () => {
        await afterLatest(undefined, async (last) =>
          last ? cancellingLoop().run({ messages: [] }, { store, id: nextTurnId(id, last) }) : "already empty",
        );
        if (!opening.store) await store.prune();
      }),
  };
}

type Listener = (event: RunEvent) => void;

function aborted(signal: AbortSignal | undefined): WorkflowError {
  return new WorkflowError("aborted", "The turn was aborted before it began.", { cause: signal?.reason });
}

async function isMessageOf(store: Store, turnId: string, given: readonly Message[]): Promise<boolean> {
  const { messages } = await loadState(store, turnId);
  return sameJson([messages.findLast(({ role }) => role === "user")], given);
}

async function refuseLaterQuestions(store: Store, turnId: string, answerable: readonly string[]): Promise<void> {
  const later = (await store.load(turnId))?.questions.find((question) => !answerable.includes(question.id));
  if (!later) return;
  const problem = `The answer was given while the session was busy, so it is not taken for question ${later.id}.`;
  throw new WorkflowError("invalid_answer", `${problem} That is still open: show it, and answer it by its id.`);
}

/** Swallows these refusals, which mean that another runner was quicker. */
function ignore(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof WorkflowError && codes.includes(error.code))) throw error;
  };
}
