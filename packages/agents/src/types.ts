// What an agent takes and gives.

import type { Json } from "@loopwright/base";
import type {
  Awaitable,
  Context,
  Deps,
  Into,
  Node,
  ResumeOptions,
  RunOptions,
  RunResult,
  RunStream,
  RunSummary,
  Store,
  Usage,
  Workflow,
} from "@loopwright/engine";
import type { ContentPart, Message, ModelChoice, Settings } from "@loopwright/models";
import type { AnySchema, FromState, Prompt } from "@loopwright/nodes";
import type { Citation } from "./knowledge/types.ts";
import type { CapabilityOption, Tool, Tools } from "./tools/tool.ts";

/** A call that waits for a decision. `args` fit the tool's schema, whose defaults and transforms come later. */
export type ProposedCall = {
  readonly tool: string;
  readonly args: { readonly [name: string]: Json };
  readonly capability?: string;
  readonly destructive: boolean;
};

/** A verdict on a call. `args` replace the model's, and are checked as they were. */
export type Approval = boolean | { allowed: false; reason?: string } | { allowed: true; args?: object };

export type Approve = (call: ProposedCall, context: { signal: AbortSignal; deps: Deps }) => Awaitable<Approval | "ask">;

/**
 * Sees the text of a user's message. It returns nothing or `true` to allow the message, other text to replace it, and
 * `false` or `{ allowed: false, reason }` to block it. `files` are the parts of the message that are not text.
 */
export type Guard = (
  message: string,
  context: { signal: AbortSignal; deps: Deps; files: readonly ContentPart[] },
  // biome-ignore lint/suspicious/noConfusingVoidType: a guard with no return statement must type-check
) => Awaitable<string | boolean | { allowed: false; reason?: string | undefined } | undefined | void>;

/**
 * A function gives the list on first use, so that agents can name each other. Its result is checked then and has no
 * type here, since TypeScript could not otherwise infer the types of agents that do.
 */
export type Handoffs = readonly { readonly workflow: Agent["workflow"] }[] | CallableFunction;

/** Returns a complaint for the model, or a list of them, or nothing when the output is good. */
// biome-ignore lint/suspicious/noConfusingVoidType: a check with no return statement must type-check
export type Check<T> = (output: T, ctx: Context) => Awaitable<string | readonly string[] | null | undefined | void>;

/** What can be set on an agent, and again for one call. */
export interface Overrides {
  /** The default is `deps.model`, then the LOOPWRIGHT_MODEL variable. */
  model?: ModelChoice | undefined;
  settings?: Settings | undefined;
  /** Replaces the base prompt. The capabilities' instructions still follow it. A function is called for each reply. */
  system?: string | ((ctx: Context) => Awaitable<string>) | undefined;
  /** A list, or an object by name. AI SDK tools have no names of their own, so they come in an object. */
  tools?: Tools | undefined;
  capabilities?: readonly CapabilityOption[] | undefined;
  /** Sees every call. The default asks about destructive ones and allows the rest. */
  approve?: Approve | undefined;
  /** How many model calls a run may make. The default is 10. */
  maxSteps?: number | undefined;
  /** How many tools run at once. The default is 8. */
  concurrency?: number | undefined;
  /** The most messages that the model is sent, but for a longer current turn. The default is all that fit. */
  window?: number | undefined;
  /** Have the model keep a summary of what has left the window. */
  summarize?: boolean | undefined;
  /** How much of a tool's result the model is sent. The default is 50,000. */
  maxResultChars?: number | undefined;
}

export interface AgentOptions<T = string> extends Overrides {
  /** What its runs and chats are stored under. It needs one to be stored or served. */
  name?: string | undefined;
  /** What it is for. Agents that can hand off to it are told this, and so are the clients of a server. */
  description?: string | undefined;
  /** Sees each message from the user before it is stored or sent, and may replace or block it. */
  guard?: Guard | undefined;
  /** The agents that the model may pass the conversation to. */
  handoffs?: Handoffs | undefined;
  /** Makes the output a value that fits this, instead of text. */
  schema?: AnySchema<T> | undefined;
  /** Sees the final reply before anyone else does. The model is asked to correct what it complains of. */
  check?: Check<NoInfer<T>> | undefined;
}

export type ToolCallRecord = {
  /** The model call that asked for it, from 1. */
  readonly step: number;
  readonly tool: string;
  readonly capability?: string;
  /** The text that the model wrote, when that was not JSON. */
  readonly args: Json;
} & ({ readonly result: Json; readonly error?: undefined } | { readonly error: string; readonly result?: undefined });

/** The overrides that are plain data, and so are stored with a run. */
export type StoredOverrides = Pick<
  Overrides,
  "settings" | "maxSteps" | "concurrency" | "window" | "summarize" | "maxResultChars"
> & { model?: string | undefined; system?: string | undefined };

export interface AgentState {
  /** The conversation, without the agent's own system prompt, and without what `earlier` stands for. */
  messages: Message[];
  toolCalls: ToolCallRecord[];
  steps: number;
  /** A session's turn is "interrupted" when the next began before it had finished. Only old stored runs have "limit". */
  status?: "done" | "limit" | "interrupted";
  output?: Json;
  /** In place of `output`, when the schema turns the answer into something that is not JSON. */
  rawOutput?: Json;
  /** What the answer quotes from passages, if the agent has `knowledge`. */
  citations?: Citation[];
  /** What the capabilities looked up for this turn's message, when `agent` had the conversation. */
  recalled?: { agent?: string | undefined; texts: { capability: string; text: string }[] };
  /** The name of the agent that has the conversation, once there has been a handoff. */
  agent?: string;
  /** It stands for the messages before index `upTo` of the whole conversation. */
  summary?: { text: string; upTo: number };
  /** In a session's turn, the messages that are no longer sent. They stay in the turns before it. */
  earlier?: {
    /** A random name for these messages. */
    key: string;
    /** The turn whose state has the last of them. */
    turn: string;
    count: number;
    /** The number of the last tool call among them. */
    calls: number;
    /** The text of the system messages among them, which is still sent. */
    system: string[];
    /** The window that they fell out of. */
    window: number;
  };
  /** How the conversation has been fitted to the model's context. Indexes count from the start of the whole conversation. */
  context?: {
    /** What this run found out about its model, when `agent` had the conversation. */
    size?: { model: string; tokens?: number | undefined; agent?: string | undefined } | undefined;
    /** The size that a refusal has shown. */
    learnt?: { model: string; tokens: number } | undefined;
    /** The provider's count of tokens over our estimate. */
    scale?: number;
    /** Long tool results, and files, before these indexes are sent as a note. */
    resultsFrom?: number;
    filesFrom?: number;
    /** The model is offered the tool that reads such results. */
    canRead?: true | undefined;
  };
  /** In a turn that replaces others, the tools that did something destructive there. Each call to one needs a person. */
  alreadyRan?: string[];
  overrides?: StoredOverrides;
}

export type AgentInput = Pick<
  AgentState,
  "messages" | "agent" | "summary" | "earlier" | "context" | "alreadyRan" | "overrides"
>;

/** The `questions` of a paused run, and what else it waits for. */
type Waiting = Omit<Extract<RunResult<unknown>, { status: "paused" }>, "id" | "state" | "trace" | "usage" | "status">;
type NotWaiting = { readonly [Key in keyof Waiting]?: undefined };

export type AgentResult<T = string> = {
  readonly id: string;
  readonly steps: number;
  readonly toolCalls: readonly ToolCallRecord[];
  readonly messages: readonly Message[];
  readonly usage: Usage;
  /** What the answer quotes from the passages that the model was shown. It is empty without `knowledge`. */
  readonly citations: readonly Citation[];
  /** The name of the agent that has the conversation, once there has been a handoff. */
  readonly agent?: string;
} & (
  | ({ readonly status: "done"; readonly output: T } & NotWaiting)
  | ({ readonly status: "paused"; readonly output?: undefined } & Waiting)
  | ({ readonly status: "limit"; readonly output?: undefined } & NotWaiting)
);

/** A call's options. Its `schema`, if any, decides the type of the output. */
export type WithOverrides<Options, T> = Omit<Options, "maxSteps"> &
  Overrides &
  Pick<AgentOptions<T>, "schema" | "check">;

export interface Agent<T = string> {
  /** Think ⇄ act. It takes `{ messages }`. */
  readonly workflow: Workflow<AgentState, AgentInput, "think" | "act">;
  run<U = T>(prompt: Prompt, options?: WithOverrides<RunOptions, U>): Promise<AgentResult<U>>;
  stream<U = T>(prompt: Prompt, options?: WithOverrides<RunOptions, U>): RunStream<AgentResult<U>>;
  resume<U = T>(id: string, options: WithOverrides<ResumeOptions, U>): Promise<AgentResult<U>>;
  /** A conversation. With a `store` and an `id`, any process can carry it on. */
  session<U = T>(options?: WithOverrides<SessionOptions, U>): Session<U>;
  /** This agent as a node of a workflow. It fails at the limit. */
  node<S, D = Deps>(
    options: Overrides & { prompt: FromState<Prompt, NoInfer<S>, NoInfer<D>>; into: NoInfer<Into<S, T>> },
  ): Node<S, D>;
  /** This agent as a tool of another. It fails at the limit. */
  asTool(
    options: Overrides &
      Pick<Tool, "description" | "destructive" | "alone" | "timeoutMs"> & { name?: string | undefined },
  ): Tool<{ prompt: string }>;
}

export interface SessionOptions {
  store?: Store | undefined;
  id?: string | undefined;
  /** What a result's `messages` hold. With "turn", older turns are not read to give them. The default is "all". */
  messages?: "all" | "turn" | undefined;
}

export type TurnOptions<T> = WithOverrides<Omit<RunOptions, "id" | "store" | "ctx" | "follows" | "playback">, T> & {
  /** The id of a turn. The new one takes its place, and it and all later turns leave the conversation. */
  replaces?: string | undefined;
  /** The sender's id for the message. If a turn has it already, the call rejects with `run_exists` and changes nothing. */
  messageId?: string | undefined;
  /** @internal Asked while the turn waits, and just before it begins. After a no, the call rejects with `aborted`. */
  isWanted?: (() => Promise<boolean>) | undefined;
};

export type TurnResume<T> = WithOverrides<Omit<ResumeOptions, "store">, T>;

export interface Session<T = string> {
  readonly id: string;
  run<U = T>(prompt: Prompt, options?: TurnOptions<U>): Promise<AgentResult<U>>;
  stream<U = T>(prompt: Prompt, options?: TurnOptions<U>): RunStream<AgentResult<U>>;
  /** Continues the turn with this id, or else the latest. */
  resume<U = T>(id: string | undefined, options?: TurnResume<U>): Promise<AgentResult<U>>;
  resume<U = T>(options?: TurnResume<U>): Promise<AgentResult<U>>;
  /** Every message since the last `clear`, whatever the window. */
  transcript(): Promise<readonly Message[]>;
  /** The runs that the transcript consists of, oldest first. Every session that `agent()` makes has this. */
  turns?(): Promise<RunSummary[]>;
  /** The sum over the turns since the last `clear`, failed and replaced ones too. */
  usage(): Promise<Usage>;
  clear(): Promise<void>;
}
