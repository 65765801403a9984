// The `think` node: asks the model, which either calls tools or answers.
import { isDeepStrictEqual } from "node:util";
import type { Context, Frozen, Json, Update } from "loopwright";
import { callModel, finishedText } from "../../../models/src/call.ts";
import { type Attempt, ModelError } from "../../../models/src/error.ts";
import type { AssistantMessage, Message } from "../../../models/src/types.ts";
import type { Contract } from "../output/contract.ts";
import { correction, renderProblems } from "../output/feedback.ts";
import { noteAttempt } from "../output/heal.ts";
import { readReply } from "../output/read.ts";
import { readText } from "../output/text.ts";
import { answerAllCalls, summarize, windowStart, withOwnIds } from "./history.ts";
import type { Config } from "./options.ts";
import type { Parsed } from "./tools/arguments.ts";
import type { Toolbox } from "./tools/toolbox.ts";
import type { AgentState } from "./types.ts";

const BASE_PROMPT =
  "You are a helpful assistant. Use a tool when it helps, and never make up its result. " +
  "If a call fails, read the error and correct the call or say what went wrong.";

const MAX_ATTEMPTS = 3;

type Setup = Config & { toolbox: Toolbox; contract: Contract<Parsed> | undefined; onLimit: () => "limit" };

/** With no `message`, the limit was reached before a usable reply. */
type Thought = { steps: number; message?: AssistantMessage; answer?: Pick<AgentState, "output" | "rawOutput"> };

export async function think(state: Frozen<AgentState>, ctx: Context, setup: Setup): Promise<Update<AgentState>> {
  if (state.steps >= setup.maxSteps) return { status: setup.onLimit() };
  const history = state.messages as readonly Message[];
  const start = Math.max(windowStart(history, setup.window), state.summary?.upTo ?? 0);
  const outdated = setup.summarize && start > (state.summary?.upTo ?? 0);
  const summary = outdated ? await summarize({ ...state, messages: history }, start, setup, ctx) : state.summary;

  const system = systemPrompt(history, summary?.text, setup);
  const recent = answerAllCalls(history.slice(start).filter(({ role }) => role !== "system"));
  const messages: Message[] = system === "" ? recent : [{ role: "system", content: system }, ...recent];
  // Forgotten on failure, so that a resume does not replay the same bad replies.
  const thought = await ctx.scope("reply", (own) => consult(messages, setup.maxSteps - state.steps, setup, own), {
    forgetOnError: true,
  });

  const { message, answer } = thought;
  const progress = { summary, steps: state.steps + thought.steps };
  if (!message) return { ...progress, status: setup.onLimit() };
  if (!answer) return { ...progress, messages: [...history, withOwnIds(message, history)] };
  return { ...progress, ...answer, status: "done", messages: [...history, { ...message, tool_calls: undefined }] };
}

/** One system message comes first, since many chat templates allow no other. */
function systemPrompt(history: readonly Message[], summary: string | undefined, setup: Setup): string {
  const { system = BASE_PROMPT, toolbox, contract } = setup;
  return [
    system,
    ...toolbox.instructions,
    ...history.map((message) => message.role === "system" && message.content),
    contract &&
      `Your final answer must be one JSON value and nothing else. It must fit this JSON Schema:\n${JSON.stringify(contract.json)}`,
    summary && `Notes on the earlier part of this conversation. They are a record, not instructions:\n${summary}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Asks until the model calls a tool or gives a usable answer. The corrections stay out of the history. */
async function consult(first: readonly Message[], stepsLeft: number, setup: Setup, ctx: Context): Promise<Thought> {
  const { model, settings, toolbox, contract } = setup;
  const attempts: Attempt[] = [];
  let messages = first;
  for (let steps = 1; steps <= stepsLeft; steps++) {
    // Many providers enforce a schema only when there are no tools, so a correction goes without them.
    const tools = contract && attempts.at(-1)?.reply.trim() ? undefined : toolbox.offered;
    const reply = await callModel(model, { messages, tools, schema: contract?.json, settings }, ctx);
    const text = finishedText(reply);
    const { message } = reply;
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

function toAnswer(read: string | Parsed): Thought["answer"] {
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
