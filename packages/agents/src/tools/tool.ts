// Tools and capabilities: plain data that says what an agent may do.

import { checkRules, is, LONGEST_TIMER, quote, required, rule } from "@loopwright/base";
import type { Awaitable, Context, Deps } from "@loopwright/engine";
import type { Message, ModelChoice, Settings } from "@loopwright/models";
import type { AnySchema } from "@loopwright/nodes";

/** A JSON Schema of an object. */
export type JsonSchema = { readonly [keyword: string]: unknown };

/** The context of one call. Pass it as `ctx` to nest a workflow or an agent, or use `ask` to put a question. */
export interface ToolContext extends Context {
  /** The same whenever this one call runs again, so it can serve as an idempotency key. */
  readonly key: string;
  /** The call's id in the transcript, in its events and on its approval. */
  readonly callId: string;
}

export interface Tool<Args = unknown> {
  /** 1 to 64 letters of any script, digits, "_" or "-". */
  readonly name: string;
  readonly description: string;
  /** The arguments: a zod schema, another Standard Schema or a JSON Schema, of an object. */
  readonly input: AnySchema<Args> | JsonSchema;
  /** Gives text, JSON data or nothing. The model is shown that, or the message of what it throws. */
  run(args: Args, ctx: ToolContext): Awaitable<unknown>;
  /** It needs approval by default, and is not repeated unasked after a crash. */
  readonly destructive?: boolean | undefined;
  /** It starts after the calls before it have ended, and ends before those after it start. */
  readonly alone?: boolean | undefined;
  /** After this long `ctx.signal` aborts and the model is told. There is no limit by default. */
  readonly timeoutMs?: number | undefined;
}

/** What a capability is told of the turn that it looks something up for. */
export interface RecallTurn {
  /** What the user typed, whole and without attached files. It is empty where another agent wrote the prompt. */
  readonly typed: string;
  /** This and `settings` are the agent's. */
  readonly model?: ModelChoice | undefined;
  readonly settings?: Settings | undefined;
}

export interface Capability {
  readonly id: string;
  /** Appended to the system prompt. */
  readonly instructions?: string | undefined;
  readonly tools: readonly Tool[];
  /** Looks something up for the user's message, once in a turn. The model is shown that with the message. */
  readonly recall?: ((message: string, ctx: Context, turn: RecallTurn) => Awaitable<string | undefined>) | undefined;
  /** @internal What it recalls and what its tools give are passages, which a reply can cite. */
  readonly hasPassages?: boolean | undefined;
  /** @internal What it recalls belongs to the run's user, so a session with it stays that user's. */
  readonly isPersonal?: boolean | undefined;
}

/** What `tool()` of the AI SDK gives. */
export interface AiSdkTool {
  readonly inputSchema: unknown;
  readonly execute?: ((input: never, options: never) => unknown) | undefined;
}

type ToolsByName = { readonly [name: string]: Tool | AiSdkTool };

export type Tools = readonly (Tool | ToolsByName)[] | ToolsByName;

export type CapabilityOption = Omit<Capability, "tools"> & { readonly tools: Tools };

export interface CallContext {
  readonly callId: string;
  readonly deps: Deps;
  /** The messages before the reply that made the call. */
  readonly conversation: readonly Message[];
}

/** The one form in which an agent holds our tools, the AI SDK's and its handoffs. */
export interface AgentTool extends Omit<Tool, "run"> {
  run(args: unknown, ctx: ToolContext, conversation: readonly Message[]): Awaitable<unknown>;
  /** Whether this one call is destructive, where the tool as a whole is not. */
  readonly needsApproval?: ((args: unknown, call: CallContext) => Promise<boolean>) | undefined;
  /** `approve` does not see its calls, since it only reads the conversation. */
  readonly isAlwaysAllowed?: boolean;
  /** The agent that has the conversation once this has run. */
  readonly handoffTo?: string | undefined;
}

type Definition<Args, Input> = Omit<Tool, "input" | "run"> & {
  readonly input: Input;
  readonly run: (args: Args, ctx: ToolContext) => Awaitable<unknown>;
};

/**
 * A function that a model may call, with the schema of its arguments.
 *
 * @example
 * ```ts
 * import { tool } from "loopwright/nodes";
 * import { z } from "zod";
 *
 * const input = z.object({ port: z.string() });
 * const tide = tool({ name: "tide", description: "The next high tide", input, run: ({ port }) => `${port}: 14:05` });
 * ```
 */
export function tool<Args>(definition: Definition<NoInfer<Args>, AnySchema<Args>>): Tool<Args>;
export function tool<Args = Record<string, unknown>>(
  definition: Definition<Args, JsonSchema & { readonly _zod?: never; readonly "~standard"?: never }>,
): Tool<Args>;
export function tool(definition: Tool): Tool {
  checkTool(definition);
  return { ...definition };
}

/** Letters of any script stay. For a provider that takes only ASCII, the model's layer has names of its own. */
export const toToolName = (text: string) => [...text.replace(/[^\p{L}\p{M}\p{N}_-]/gu, "_")].slice(0, 64).join("");

export const TIMEOUT = rule(`from 1 to ${LONGEST_TIMER}`, (ms) => is.delay.test(ms) && Number(ms) >= 1);

const TOOL_RULES = {
  name: required(
    rule(
      '1 to 64 letters, digits, "_" or "-"',
      (name) => typeof name === "string" && name !== "" && name === toToolName(name),
    ),
  ),
  description: required(is.text),
  input: required(rule("a schema, such as z.object({})", (input) => input === Object(input))),
  run: required(is.function),
  destructive: is.flag,
  alone: is.flag,
  timeoutMs: TIMEOUT,
};

export function checkTool(given: Tool): void {
  checkRules(typeof given?.name === "string" ? `tool ${quote(given.name)}` : "tool()", given ?? null, TOOL_RULES);
}
