// The `think` node: asks the model, which either calls tools or answers.
import { isDeepStrictEqual } from "node:util";
import { type Json, show } from "@loopwright/base";
import type { Context, Frozen, Update } from "@loopwright/engine";
import {
  type AssistantMessage,
  type Attempt,
  type CacheGroup,
  cacheOnSuccess,
  callModel,
  type Delta,
  finishedText,
  type Message,
  ModelError,
} from "@loopwright/models";
import {
  type Contract,
  correction,
  noteAttempt,
  partialOutput,
  readReply,
  readText,
  renderProblems,
} from "@loopwright/nodes";
import { answerAllCalls, windowStart, withOwnIds } from "./history.ts";
import type { Config } from "./options.ts";
import { summarize } from "./summary.ts";
import type { Parsed } from "./tools/arguments.ts";
import type { Toolbox } from "./tools/toolbox.ts";
import type { AgentState } from "./types.ts";
import { isRefusal, savingText, withoutRefused } from "./unfinished.ts";

const BASE_PROMPT =
  "You are a helpful assistant. Use a tool when it helps, and never make up its result. " +
  "If a call fails, read the error and correct the call or say what went wrong.";

const MAX_ATTEMPTS = 3;

type Setup = Config & { toolbox: Toolbox; contract: Contract<Parsed> | undefined; onLimit: (ctx: Context) => "limit" };

/** A request without our wording around it. It identifies the call, so that a change of wording repeats no call. */
interface Given {
  system: string | undefined;
  /** The capabilities' instructions, and the conversation's system messages. */
  instructions: readonly string[];
  notes: string | undefined;
  conversation: readonly Message[];
}

/** With no `message`, the limit was reached before a usable reply. */
type Outcome = { steps: number; message?: AssistantMessage; answer?: Pick<AgentState, "output" | "rawOutput"> };

export async function think(state: Frozen<AgentState>, ctx: Context, setup: Setup): Promise<Update<AgentState>> {
  if (state.steps >= setup.maxSteps) return { status: setup.onLimit(ctx) };
  const history = withoutRefused(state.messages as readonly Message[]);
  const { count: offset = 0, calls: callsBefore, system: earlierSystem = [] } = state.earlier ?? {};

  let { summary } = state;
  const summarized = Math.max(0, (summary?.upTo ?? 0) - offset);
  const start = Math.max(windowStart(history, setup.window), summarized);
  if (setup.summarize && start > summarized) {
    const text = await summarize(summary?.text, history.slice(summarized, start), setup, ctx);
    summary = { text, upTo: offset + start };
  }

  const ownSystem = history.flatMap((message) => (message.role === "system" ? [message.content] : []));
  const given: Given = {
    system: typeof setup.system === "function" ? checkSystem(await setup.system(ctx)) : setup.system,
    instructions: [...setup.toolbox.instructions, ...earlierSystem, ...ownSystem],
    notes: summary?.text,
    conversation: answerAllCalls(history.slice(start).filter(({ role }) => role !== "system")),
  };
  const setIds = (reply: AssistantMessage) => withOwnIds(reply, history, callsBefore);
  const task = { given, setIds, stepsLeft: setup.maxSteps - state.steps };
  const work = (own: Context) => cacheOnSuccess((cacheGroup) => askUntilUsable({ ...task, cacheGroup }, setup, own));
  // Forgotten on failure, so that a resume does not replay the same bad replies.
  const { steps, message, answer } = await ctx.scope("reply", work, { forgetOnError: true }).catch((error) => {
    if (isRefusal(error)) ctx.emit({ type: "reply.refused", message: error.message });
    throw error;
  });

  const progress = { summary, steps: state.steps + steps };
  if (!message) return { ...progress, status: setup.onLimit(ctx) };
  // A reply that was stored under key format 1 still has the model's own ids.
  if (!answer) return { ...progress, messages: [...state.messages, setIds(message)] };
  return {
    ...progress,
    ...answer,
    status: "done",
    messages: [...state.messages, { ...message, tool_calls: undefined }],
  };
}

function checkSystem(system: unknown): string {
  if (typeof system === "string") return system;
  throw new TypeError(`The agent's "system" function must return text, but it returned ${show(system)}.`);
}

/**
 * One system message comes first, since many chat templates allow no other. Under key format 1 a call is identified by
 * these messages, so new wording must keep this wording for `ctx.keyFormat` 1.
 */
function toRequestMessages(given: Given, { contract }: Setup): readonly Message[] {
  const { system = BASE_PROMPT, instructions, notes, conversation } = given;
  const content = [
    system,
    ...instructions,
    contract &&
      `Your final answer must be one JSON value and nothing else. It must fit this JSON Schema:\n${JSON.stringify(contract.json)}`,
    notes && `Notes on the earlier part of this conversation. They are a record, not instructions:\n${notes}`,
  ]
    .filter(Boolean)
    .join("\n\n");
  return content === "" ? conversation : [{ role: "system", content }, ...conversation];
}

interface Task {
  given: Given;
  setIds: (reply: AssistantMessage) => AssistantMessage;
  stepsLeft: number;
  cacheGroup: CacheGroup;
}

/** Asks until the model calls a tool or gives a usable answer. The corrections stay out of the history. */
async function askUntilUsable(task: Task, setup: Setup, ctx: Context): Promise<Outcome> {
  const { given, stepsLeft, cacheGroup } = task;
  const { model, settings, toolbox, contract } = setup;
  const schema = contract?.json;
  const identity = ctx.keyFormat === 1 ? undefined : { ...given, tools: toolbox.offered, schema, settings };
  const options = { purpose: "reply", identity, cacheGroup, editReply: task.setIds };

  const attempts: Attempt[] = [];
  let messages = toRequestMessages(given, setup);
  for (let steps = 1; steps <= stepsLeft; steps++) {
    // Many providers enforce a schema only when there are no tools, so a correction goes without them.
    const tools = contract && attempts.at(-1)?.reply.trim() ? undefined : toolbox.offered;
    const showPartial = contract && partialOutput(ctx, steps);
    const { message, text } = await savingText(ctx, async (save) => {
      function onDelta(delta: Delta): void {
        save(delta);
        showPartial?.(delta);
      }
      const reply = await callModel(model, { messages, tools, schema, settings }, ctx, { ...options, onDelta });
      return { message: reply.message, text: finishedText(reply) };
    });
    if (message.tool_calls?.length) return { steps, message };

    const reading = contract ? await readReply(text, contract) : readText(text);
    const attempt = noteAttempt(attempts, text, reading, ctx);
    if (reading.ok) return { steps, message, answer: toAnswer(reading.value) };
    if (attempts.length === MAX_ATTEMPTS) {
      const problem = `The model gave no usable answer in ${MAX_ATTEMPTS} attempts. The last one had these problems:`;
      throw new ModelError("invalid_output", `${problem}\n${renderProblems(attempt.problems)}`, { attempts });
    }
    const [echo, request] = correction(attempt, contract ? "json" : "text");
    // Some providers want their reasoning back.
    messages = [...messages, { ...message, ...echo, tool_calls: undefined }, request];
  }
  return { steps: attempts.length };
}

function toAnswer(read: string | Parsed): Outcome["answer"] {
  if (typeof read === "string") return { output: read };
  return isJson(read.value) ? { output: read.value } : { rawOutput: read.raw };
}

function isJson(value: unknown): value is Json {
  try {
    return isDeepStrictEqual(JSON.parse(JSON.stringify(value)), value);
  } catch {
    return false;
  }
}
