// Runs a tool that was written for the AI SDK. It is known by its shape, so `ai` need not be installed.

import { isFields } from "@loopwright/base";
import { toAiSdkPrompt } from "@loopwright/models";
import { type AgentTool, type CallContext, checkTool, type Tool } from "./tool.ts";

type Validation = { success: true; value: unknown } | { success: false; error: { message: string } };

/** What the AI SDK's `jsonSchema()` and `zodSchema()` give. */
interface SdkSchema {
  readonly jsonSchema: Record<string, unknown>;
  readonly validate?: ((value: unknown) => Validation | PromiseLike<Validation>) | undefined;
}

type ModelOutput = { type: string; value?: unknown; reason?: string };

interface SdkTool extends Partial<Pick<Tool, "name" | "destructive" | "alone" | "timeoutMs">> {
  readonly type?: string;
  readonly description?: unknown;
  readonly inputSchema?: unknown;
  readonly needsApproval?: boolean | ((input: unknown, options: object) => unknown);
  readonly execute?: (input: unknown, options: object) => unknown;
  readonly toModelOutput?: (call: object) => ModelOutput | PromiseLike<ModelOutput>;
}

const SDK_SCHEMA = Symbol.for("vercel.ai.schema");

export const isAiSdkTool = (tool: unknown): boolean =>
  isFields(tool) && !("run" in tool) && ("inputSchema" in tool || "execute" in tool || "isProviderExecuted" in tool);

export function fromAiSdkTool(given: object): AgentTool {
  const { name, type, description = "", needsApproval, execute, toModelOutput, ...more } = given as SdkTool;
  if (name === undefined) throw new TypeError("An AI SDK tool has no name. Give it by name: tools: { weather }.");
  const refuse = (problem: string) => new TypeError(`AI SDK tool "${name}" ${problem}`);
  if (type?.startsWith("provider")) throw refuse("is one of a provider's own, and those are not supported.");
  if (typeof execute !== "function") throw refuse('has no "execute". For one that a person answers, use ctx.ask.');
  if (typeof description !== "string") throw refuse('must have text as its "description".');
  if (!["undefined", "boolean", "function"].includes(typeof needsApproval)) {
    throw refuse('must have true, false or a function as its "needsApproval".');
  }

  const { alone, timeoutMs } = more;
  const destructive = needsApproval === true || more.destructive;
  const fields = { name, description, input: toInput(more.inputSchema, refuse), destructive, alone, timeoutMs };
  checkTool({ ...fields, run: execute });
  return {
    ...fields,
    needsApproval:
      typeof needsApproval === "function"
        ? async (args, call) => Boolean(await needsApproval.call(given, args, toOptions(call)))
        : undefined,
    async run(args, { key, deps, signal }, conversation) {
      // Such a tool may take its call's id for an idempotency key. A transcript's ids repeat between conversations.
      const options = { ...toOptions({ callId: key, deps, conversation }), abortSignal: signal };
      const output = await lastValue(await execute.call(given, args, options), signal);
      return toModelOutput ? fromModelOutput(await toModelOutput({ toolCallId: key, input: args, output })) : output;
    },
  };
}

function toInput(inputSchema: unknown, refuse: (problem: string) => Error): Tool["input"] {
  const isLazy = typeof inputSchema === "function" && !("~standard" in inputSchema);
  const schema = isLazy ? inputSchema() : (inputSchema ?? {});
  if (!Object(schema)[SDK_SCHEMA]) return schema;

  const { jsonSchema, validate } = schema as SdkSchema;
  if (typeof jsonSchema.then === "function") throw refuse("has a promise as its JSON Schema. Await that first.");
  if (!validate) return jsonSchema;
  async function validateAsStandard(value: unknown) {
    const result = await (validate as NonNullable<typeof validate>)(value);
    return result.success ? { value: result.value } : { issues: [{ message: result.error.message }] };
  }
  const toJson = () => jsonSchema;
  const standard = { version: 1, vendor: "ai", validate: validateAsStandard, jsonSchema: { input: toJson } };
  return { "~standard": standard };
}

function toOptions({ callId, deps, conversation }: CallContext) {
  // Versions before 7 call it `experimental_context`.
  return { toolCallId: callId, messages: toAiSdkPrompt(conversation), context: deps, experimental_context: deps };
}

/** A tool may yield its progress, and its result last. */
async function lastValue(returned: unknown, signal: AbortSignal): Promise<unknown> {
  if (!(Symbol.asyncIterator in Object(returned))) return returned;
  let last: unknown;
  for await (last of returned as AsyncIterable<unknown>) signal.throwIfAborted();
  return last;
}

function fromModelOutput({ type, value, reason }: ModelOutput): unknown {
  if (type === "error-text" || type === "error-json") {
    throw new Error(typeof value === "string" ? value : JSON.stringify(value));
  }
  if (type === "execution-denied") throw new Error(reason ?? "The call was denied.");
  if (type !== "content") return value;
  // A tool's message to a model holds text only, so the model is told what it has not been shown.
  const parts = value as { type: string; text?: string; mediaType?: string }[];
  return parts.map((part) => part.text ?? `[${part.mediaType ?? part.type}, not shown]`).join("\n");
}
