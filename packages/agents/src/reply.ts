// Asks the model until it calls a tool or gives an answer that can be used.
import { isDeepStrictEqual } from "node:util";
import { clip, type Json } from "@loopwright/base";
import type { Context } from "@loopwright/engine";
import {
  type AssistantMessage,
  type Attempt,
  type CacheGroup,
  callModel,
  type Delta,
  finishedText,
  type Message,
  ModelError,
  type ModelRequest,
} from "@loopwright/models";
import {
  type Contract,
  complaintsOf,
  correction,
  noteAttempt,
  partialOutput,
  readReply,
  readText,
  renderProblems,
} from "@loopwright/nodes";
import type { Config } from "./options.ts";
import { withRecalled } from "./recall.ts";
import type { Parsed } from "./tools/arguments.ts";
import type { AgentTool } from "./tools/tool.ts";
import type { Toolbox } from "./tools/toolbox.ts";
import type { AgentState } from "./types.ts";
import { savingText } from "./unfinished.ts";

const BASE_PROMPT =
  "You are a helpful assistant. Use a tool when it helps, and never make up its result. " +
  "If a call fails, read the error and correct the call or say what went wrong.";

const MAX_ATTEMPTS = 3;

export interface Setup extends Config {
  /** The agent's tools, with these of our own after them. */
  toolboxWith(more: readonly AgentTool[]): Toolbox;
  contract: Contract<Parsed> | undefined;
  /** Its prompt is written by another model. */
  isTool: boolean | undefined;
}

/** A request without our wording around it. It identifies the call, so that a change of wording repeats no call. */
export interface Given {
  system: string | undefined;
  /** The capabilities' instructions, and the conversation's system messages. */
  instructions: readonly string[];
  /** What the capabilities looked up for the user's message. */
  recalled?: readonly string[];
  notes: string | undefined;
  conversation: readonly Message[];
  tools: ModelRequest["tools"];
}

/** With no `message`, the limit was reached before a usable reply. */
interface Outcome {
  steps: number;
  /** The provider's count for the first request. */
  inputTokens?: number | undefined;
  message?: AssistantMessage;
  answer?: Pick<AgentState, "output" | "rawOutput">;
}

/**
 * One system message comes first, since many chat templates allow no other. Under key format 1 a call is identified by
 * these messages, so new wording must keep this wording for `ctx.keyFormat` 1.
 */
export function toRequest(given: Given, { contract }: Setup): Pick<ModelRequest, "messages" | "tools"> {
  const { system = BASE_PROMPT, instructions, notes, tools } = given;
  const conversation = withRecalled(given.conversation, given.recalled);
  const content = [
    system,
    ...instructions,
    contract &&
      `Your final answer must be one JSON value and nothing else. It must fit this JSON Schema:\n${JSON.stringify(contract.json)}`,
    notes && `Notes on the earlier part of this conversation. They are a record, not instructions:\n${notes}`,
  ]
    .filter(Boolean)
    .join("\n\n");
  return { messages: content === "" ? conversation : [{ role: "system", content }, ...conversation], tools };
}

interface Task {
  given: Given;
  setIds: (reply: AssistantMessage) => AssistantMessage;
  stepsLeft: number;
  cacheGroup: CacheGroup;
}

/** The corrections stay out of the history. */
export async function askUntilUsable(task: Task, setup: Setup, ctx: Context): Promise<Outcome> {
  const { given, stepsLeft, cacheGroup } = task;
  const { model, settings, contract, check } = setup;
  const schema = contract?.json;
  const identity = ctx.keyFormat === 1 ? undefined : { ...given, schema, settings };
  const options = {
    purpose: check ? "draft" : "reply",
    identity,
    cacheGroup,
    editReply: task.setIds,
    quiet: check !== undefined,
  };

  const attempts: Attempt[] = [];
  const { messages: firstMessages } = toRequest(given, setup);
  let messages = firstMessages;
  /** The same correction without the earlier ones, and with only the start of the reply that it corrects. */
  let shorter: readonly Message[] | undefined;
  let inputTokens: number | undefined;
  for (let steps = 1; steps <= stepsLeft; steps++) {
    // Many providers enforce a schema only when there are no tools, so a correction goes without them.
    const tools = contract && attempts.at(-1)?.reply.trim() ? undefined : given.tools;
    const showPartial = contract && partialOutput(ctx, steps);
    const { message, text } = await savingText(ctx, async (save) => {
      function onDelta(delta: Delta): void {
        save(delta);
        showPartial?.(delta);
      }
      const send = (messages: readonly Message[]) =>
        callModel(model, { messages, tools, schema, settings }, ctx, {
          ...options,
          onDelta: check ? undefined : onDelta,
        });
      // A correction that is too long says nothing about how long the conversation may be.
      const reply = await send(messages).catch((error) =>
        shorter && error instanceof ModelError && error.reason === "context" ? send(shorter) : Promise.reject(error),
      );
      inputTokens ??= reply.usage.inputTokens;
      return { message: reply.message, text: finishedText(reply) };
    });
    if (message.tool_calls?.length) return { steps, inputTokens, message };

    const reading = await readAndCheck(text, setup, ctx);
    const attempt = noteAttempt(attempts, text, reading, ctx);
    if (reading.ok) return { steps, inputTokens, message, answer: toAnswer(reading.value) };
    if (attempts.length === MAX_ATTEMPTS) {
      const problem = `The model gave no usable answer in ${MAX_ATTEMPTS} attempts. The last one had these problems:`;
      throw new ModelError("invalid_output", `${problem}\n${renderProblems(attempt.problems)}`, { attempts });
    }
    const [echo, request] = correction(attempt, contract ? "json" : "text");
    // Some providers want their reasoning back.
    messages = [...messages, { ...message, ...echo, tool_calls: undefined }, request];
    shorter = [...firstMessages, { role: "assistant", content: clip(text, 200) || "…" }, request];
  }
  return { steps: attempts.length };
}

async function readAndCheck(text: string, { contract, check }: Setup, ctx: Context) {
  const reading = contract ? await readReply(text, contract) : readText(text);
  if (!reading.ok || !check) return reading;
  const output = typeof reading.value === "string" ? reading.value : reading.value.value;
  const returned = await (async () => check(output as never, ctx))().catch((error) => {
    // What a model says to the check's own request is no refusal of the agent's.
    throw error instanceof ModelError ? new Error(`"check" failed: ${error.message}`, { cause: error }) : error;
  });
  const problems = complaintsOf(returned);
  if (problems.length > 0) return { ok: false, problems, repairs: reading.repairs } as const;
  // The deltas were held back, so those who show them get the whole text now.
  ctx.emit({ type: "model.delta", id: "checked", text: typeof output === "string" ? output : text });
  return reading;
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
