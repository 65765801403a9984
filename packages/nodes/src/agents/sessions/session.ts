// A conversation. Turn n is the run "<id>.turn-n", which starts from the messages of the turn before it.
//
// The store keeps the turns in line. Only one runner can create a given id, and a turn begins only once the one before
// it is done, after which no one can resume that. So whoever loses a race reads again and takes the next number.
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Frozen,
  memoryStore,
  type RunResult,
  type RunSummary,
  type StepOptions,
  type Store,
  toStream,
  WorkflowError,
} from "loopwright";
import type { Message } from "../../../../models/src/types.ts";
import { addUsage } from "../../../../models/src/usage.ts";
import { show } from "../../output/reader/values.ts";
import type { Prompt } from "../../output/request.ts";
import { type Definition, loopOf, toResult } from "../loop.ts";
import { ANSWER_OPTIONS, merge, type Options, STEP_OPTIONS, split, storedOverrides, toMessages } from "../options.ts";
import type { Agent, AgentResult, AgentState, Session, TurnResume, With } from "../types.ts";

const TURN = ".turn-";
const POLL_MS = 100;
const MOVED_ON = "The conversation moved on before this call had finished.";
/** Some providers refuse a user's message that follows a tool's, or another of the user's. */
const NO_ANSWER: Message = { role: "assistant", content: "(This turn ended before I could answer.)" };

interface Opening {
  definition: Definition;
  loopWith: (overrides: Options) => Agent["workflow"];
  overrides: Options;
  store?: Store | undefined;
  id?: string | undefined;
}

export function openSession<T>(opening: Opening): Session<T> {
  const { definition, loopWith, store = memoryStore(), id = crypto.randomUUID() } = opening;
  if (typeof id !== "string" || !/^[^\p{Cc}\p{Cs}]{1,400}$/u.test(id) || id.includes(TURN)) {
    throw new TypeError(`session(): "id" must be 1 to 400 characters without "${TURN}", but it is ${show(id)}.`);
  }
  if (typeof store?.list !== "function")
    throw new TypeError('session(): "store" must be a store, such as memoryStore().');
  const prefix = id + TURN;
  const isTurn = (run: { id: string }) => run.id.startsWith(prefix) && /^\d+$/.test(run.id.slice(prefix.length));
  const after = (last: RunSummary | undefined) => prefix + (Number(last?.id.slice(prefix.length) ?? 0) + 1);
  const enqueue = createQueue();
  let closing: Agent["workflow"] | undefined;
  /** The last turn that ended here. Loading one reads every turn before it. */
  let known: { turn: RunSummary | undefined; result: RunResult<AgentState> } | undefined;

  function closer(): Agent["workflow"] {
    closing ??= loopOf({ name: definition.name, options: {} }, { cancel: MOVED_ON });
    return closing;
  }

  async function latest(): Promise<RunSummary | undefined> {
    const [newest] = await store.list({ prefix, limit: 1 });
    // A fork may have been named after its turn.
    return !newest || isTurn(newest) ? newest : (await store.list({ prefix })).find(isTurn);
  }

  /** An id can come again once its session has been pruned. */
  const resultOf = (turn: RunSummary) =>
    turn.id === known?.turn?.id && turn.createdAt === known.turn.createdAt ? known.result : undefined;

  async function stateOf(turn: RunSummary | undefined): Promise<Frozen<AgentState> | undefined> {
    if (!turn) return undefined;
    return (resultOf(turn) ?? (await store.load(turn.id)))?.state as Frozen<AgentState> | undefined;
  }

  /** Calls `begin` once the latest turn is done, and again if another runner gets in first. */
  async function next<R>(signal: AbortSignal | undefined, begin: (last: RunSummary | undefined) => Promise<R>) {
    for (;;) {
      if (signal?.aborted) throw aborted(signal);
      const last = await latest();
      if (last && last.workflow !== definition.name) {
        const problem = `Session ${show(id)} belongs to ${show(last.workflow)}, not ${show(definition.name)}.`;
        throw new WorkflowError("incompatible_run", `${problem} Choose another id.`);
      }
      if (last?.status === "running") await sleep(POLL_MS, undefined, { signal }).catch(() => {});
      else if (last && last.status !== "done") {
        const onQuestion = () => ({ allowed: false, reason: MOVED_ON });
        await closer().resume(last.id, { store, onQuestion }).catch(unless("run_busy", "run_finished"));
      } else {
        const result = await begin(last).catch(unless("run_exists"));
        if (result) return result;
      }
    }
  }

  async function run<U>(prompt: Prompt, call?: With<StepOptions, U>): Promise<AgentResult<U>> {
    const [given, rest] = split("run()", call, STEP_OPTIONS);
    const overrides = merge(opening.overrides, given);
    const said = toMessages("run()", prompt);
    const loop = loopWith(overrides);
    const begin = async (last: RunSummary | undefined) => {
      const { messages: earlier = [], summary } = (await stateOf(last)) ?? {};
      const unanswered = earlier.length > 0 && earlier.at(-1)?.role !== "assistant";
      const messages = [...earlier, ...(unanswered ? [NO_ANSWER] : []), ...said];
      const input = { messages, summary, overrides: storedOverrides(overrides) };
      const result = await loop.run(input, {
        ...rest,
        store,
        id: after(last),
        follows: last && (resultOf(last) ?? last.id),
      });
      if (result.status === "done") {
        // The turn has happened, so a failure to look it up must not be reported as its own.
        const [turn] = await store.list({ id: result.id }).catch(() => []);
        known = { turn, result };
      }
      return result;
    };
    const result = await enqueue(rest.signal, () => next(rest.signal, begin));
    return toResult(result, overrides.schema ?? definition.options.schema);
  }

  async function resume<U>(first?: string | TurnResume<U>, second?: TurnResume<U>): Promise<AgentResult<U>> {
    const [given, rest] = split("resume()", typeof first === "string" ? second : first, [
      ...STEP_OPTIONS,
      ...ANSWER_OPTIONS,
    ]);
    const overrides = merge(opening.overrides, given);
    const result = await enqueue(rest.signal, async () => {
      const turn = typeof first === "string" ? { id: first } : await latest();
      if (turn && isTurn(turn)) return loopWith(overrides).resume(turn.id, { ...rest, store });
      throw new WorkflowError("run_not_found", `Session ${show(id)} has no turn ${turn ? show(turn.id) : "yet"}.`);
    });
    return toResult(result, overrides.schema ?? definition.options.schema);
  }

  return {
    id,
    run,
    resume,
    stream: (prompt, call) => toStream(call, (hooks) => run(prompt, { ...call, ...hooks })),
    transcript: async () => ((await stateOf(await latest()))?.messages ?? []) as readonly Message[],

    async usage() {
      const turns = (await store.list({ prefix })).filter(isTurn);
      const first = turns.findIndex(({ follows }) => follows === undefined);
      return turns.slice(0, first + 1).reduce((sum, turn) => addUsage(sum, turn.usage), {});
    },

    // An empty turn that follows no other. Deleting the old ones instead would not be one atomic step.
    async clear() {
      const begin = (last: RunSummary | undefined) => closer().run({ messages: [] }, { store, id: after(last) });
      await enqueue(undefined, async () => {
        await next(undefined, begin);
        if (!opening.store) await store.prune();
      });
    },
  };
}

/** Swallows these refusals, which mean that another runner was quicker. */
function unless(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof WorkflowError && codes.includes(error.code))) throw error;
  };
}

function aborted({ reason }: AbortSignal): WorkflowError {
  return new WorkflowError("aborted", "The turn was aborted before it began.", { cause: reason });
}

/** Runs work in the order that it comes. Work that is aborted while it waits leaves the line at once. */
function createQueue() {
  let tail: Promise<unknown> = Promise.resolve();
  return <R>(signal: AbortSignal | undefined, work: () => Promise<R>): Promise<R> => {
    const ahead = tail;
    const done = new Promise<void>((resolve, reject) => {
      const leave = () => reject(aborted(signal as AbortSignal));
      if (signal?.aborted) return leave();
      signal?.addEventListener("abort", leave, { once: true });
      ahead.then(() => {
        signal?.removeEventListener("abort", leave);
        resolve();
      });
    }).then(work);
    tail = Promise.allSettled([ahead, done]).then(() => {});
    return done;
  };
}
