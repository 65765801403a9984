// What an agent takes and gives.
import type {
  Awaitable,
  Deps,
  Into,
  Json,
  Node,
  Question,
  ResumeOptions,
  RunOptions,
  RunStream,
  Schema,
  StepOptions,
  Store,
  Usage,
  Workflow,
} from "loopwright";
import type { Message, Model, Settings } from "../../../models/src/types.ts";
import type { FromState } from "../output/nodes.ts";
import type { Prompt } from "../output/request.ts";
import type { Capability, Tool } from "./tools/tool.ts";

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

/** What can be set on an agent, and again for one call. */
export interface Overrides {
  /** The default is `deps.model`, then the LOOPWRIGHT_MODEL variable. */
  model?: Model | string | undefined;
  settings?: Settings | undefined;
  /** Replaces the base prompt. The capabilities' instructions still follow it. */
  system?: string | undefined;
  tools?: readonly Tool[] | undefined;
  capabilities?: readonly Capability[] | undefined;
  /** Sees every call. The default asks about destructive ones and allows the rest. */
  approve?: Approve | undefined;
  /** How many model calls a run may make. The default is 10. */
  maxSteps?: number | undefined;
  /** How many tools run at once. The default is 8. */
  concurrency?: number | undefined;
  /** How many messages the model is sent. The current turn is always whole. The default is all. */
  window?: number | undefined;
  /** Have the model keep a summary of what has left the window. */
  summarize?: boolean | undefined;
  /** How much of a tool's result the model is sent. The default is 50,000. */
  maxResultChars?: number | undefined;
}

export interface AgentOptions<T = string> extends Overrides {
  /** The name of its workflow. The default is "agent". */
  name?: string | undefined;
  /** Makes the output a value that fits this, instead of text. */
  schema?: Schema<T> | undefined;
}

export type ToolCallRecord = {
  /** The model call that asked for it, from 1. */
  readonly step: number;
  readonly tool: string;
  readonly capability?: string;
  /** The text that the model wrote, when that was not JSON. */
  readonly args: Json;
} & ({ readonly result: Json; readonly error?: undefined } | { readonly error: string; readonly result?: undefined });

/** The overrides that are plain data, and so travel with a run. */
export type StoredOverrides = Pick<
  Overrides,
  "settings" | "system" | "maxSteps" | "concurrency" | "window" | "summarize" | "maxResultChars"
> & { model?: string | undefined };

export interface AgentState {
  /** The whole conversation, without the agent's own system prompt. */
  messages: Message[];
  toolCalls: ToolCallRecord[];
  steps: number;
  /** How it ended. A session's turn is "interrupted" when the next one began before it had finished. */
  status?: "done" | "limit" | "interrupted";
  output?: Json;
  /** In place of `output`, when the schema turns the answer into something that is not JSON. */
  rawOutput?: Json;
  /** It stands for the messages before index `upTo`. */
  summary?: { text: string; upTo: number };
  overrides?: StoredOverrides;
}

export type AgentInput = Pick<AgentState, "messages" | "summary" | "overrides">;

export type AgentResult<T = string> = {
  readonly id: string;
  readonly steps: number;
  readonly toolCalls: readonly ToolCallRecord[];
  readonly messages: readonly Message[];
  readonly usage: Usage;
} & (
  | { readonly status: "done"; readonly output: T; readonly questions?: undefined }
  | { readonly status: "paused"; readonly output?: undefined; readonly questions: readonly Question[] }
  | { readonly status: "limit"; readonly output?: undefined; readonly questions?: undefined }
);

/** A call's options. Its `schema`, if any, decides the type of the output. */
export type With<Options, T> = Omit<Options, "maxSteps"> & Overrides & { schema?: Schema<T> | undefined };

export interface Agent<T = string> {
  /** Think ⇄ act. It takes `{ messages }`. */
  readonly workflow: Workflow<AgentState, AgentInput, "think" | "act">;
  run<U = T>(prompt: Prompt, options?: With<RunOptions, U>): Promise<AgentResult<U>>;
  stream<U = T>(prompt: Prompt, options?: With<RunOptions, U>): RunStream<AgentResult<U>>;
  resume<U = T>(id: string, options: With<ResumeOptions, U>): Promise<AgentResult<U>>;
  /** A conversation. With a `store` and an `id`, any process can carry it on. */
  session<U = T>(options?: With<{ store?: Store | undefined; id?: string | undefined }, U>): Session<U>;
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

export type TurnResume<T> = With<Omit<ResumeOptions, "store">, T>;

export interface Session<T = string> {
  readonly id: string;
  run<U = T>(prompt: Prompt, options?: With<StepOptions, U>): Promise<AgentResult<U>>;
  stream<U = T>(prompt: Prompt, options?: With<StepOptions, U>): RunStream<AgentResult<U>>;
  /** Continues the turn with this id, or else the latest. */
  resume<U = T>(id: string, options?: TurnResume<U>): Promise<AgentResult<U>>;
  resume<U = T>(options?: TurnResume<U>): Promise<AgentResult<U>>;
  /** Every message since the last `clear`, whatever the window. */
  transcript(): Promise<readonly Message[]>;
  /** The sum over those turns, failed ones too. */
  usage(): Promise<Usage>;
  clear(): Promise<void>;
}
