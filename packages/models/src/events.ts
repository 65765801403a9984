import type { Failure, Json } from "@loopwright/base";
import type { ModelErrorReason, Problem } from "./error.ts";
import type { AssistantMessage, Delta, Message, ModelReply, ModelRequest, ModelUsage } from "./types.ts";

/** The events of this package, by type. `id` pairs the start of a call with its deltas and its end. */
export interface NodeEvents {
  "model.start": {
    id: string;
    model: string;
    /** What the reply is for, such as "summary". */
    purpose?: string;
    messages: readonly Message[];
    tools?: ModelRequest["tools"];
    schema?: ModelRequest["schema"];
    settings?: ModelRequest["settings"];
    /** The model's own settings, which hold where the call has none. */
    defaults?: { temperature?: number; maxTokens?: number };
    /** The server's host name. */
    host?: string;
    logprobs?: boolean;
  };
  /** How many bytes of a local model's weights have come. Only each twentieth is stored. */
  "model.download": { id: string; model: string; done: number; total: number };
  "model.delta": { id: string } & Delta;
  /** It has `message` and `finish`, or else `error`. */
  "model.end": {
    id: string;
    model: string;
    /** The model that answered, as the server names it. */
    responseModel?: string;
    /** The id of the member of a `fallback` that answered. */
    answeredBy?: string;
    message?: AssistantMessage;
    finish?: ModelReply["finish"];
    error?: Failure;
    reason?: ModelErrorReason;
    usage: ModelUsage;
    ms: number;
  };
  /** A reply was repaired locally (`repairs`), or was found wrong (`problems`). `attempt` counts from 1. */
  heal: {
    attempt: number;
    repairs: readonly string[];
    problems: readonly Problem[];
    /** It comes with the last `heal` of a `generate` that has one. */
    confidence?: number;
    /** The rest come only with the last `heal` of a `generate` that has a source or votes. */
    source?: string;
    /** The key of the state that gets the output, if a node names one. */
    into?: string;
    output?: Json;
    spans?: readonly { path: Problem["path"]; start: number; end: number; quote: string; page?: number }[];
    doubts?: readonly { path: Problem["path"]; reason: string }[];
    rejected?: readonly { path: Problem["path"]; value: Json }[];
    unsure?: readonly Problem["path"][];
  };
  /** A model of a cascade has had its turn. If its answer does not stand, `reason` is "unsure" or an error's code. */
  cascade: { model: string; answered: boolean; reason?: string };
  /** A structured answer as far as it has streamed. It is not checked, and not stored. */
  "output.partial": { attempt: number; value: Json };
  /** `callId` is the call's id in the transcript. */
  "tool.start": { id: string; callId?: string; tool: string; args: Json; capability?: string };
  /** It has `result` or `error`. With `denied`, the approval policy or a person refused the call. */
  "tool.end": { id: string; callId?: string; tool: string; result?: Json; error?: string; denied?: true; ms: number };
}

declare module "@loopwright/engine" {
  interface EventMap extends NodeEvents {}
}
