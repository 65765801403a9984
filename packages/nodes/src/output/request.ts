// From a caller's options to a task: checked once, then turned into messages.
import type { Context } from "loopwright";
import type { Message, Model, Settings } from "../../../models/src/types.ts";
import { schemaInstructions } from "./feedback.ts";
import { type Generated, heal, type Task } from "./heal.ts";
import { show } from "./reader/values.ts";

export type Prompt = string | readonly Message[];

export interface CallOptions {
  /** The default is `deps.model`, then the LOOPWRIGHT_MODEL variable. */
  model?: Model | string | undefined;
  /** How many replies to ask for before giving up. The default is 3. */
  maxAttempts?: number | undefined;
  settings?: Settings | undefined;
}

export const CALL_OPTIONS = ["model", "prompt", "system", "check", "maxAttempts", "settings"];

export function checkCall(where: string, options: (CallOptions & { prompt?: unknown; check?: unknown }) | undefined) {
  if (options?.prompt === undefined) throw new TypeError(`${where} needs a "prompt".`);
  const { maxAttempts, check } = options;
  if (maxAttempts !== undefined && !(Number.isInteger(maxAttempts) && maxAttempts >= 1)) {
    throw new TypeError(`${where}: "maxAttempts" must be a whole number from 1, but it is ${String(maxAttempts)}.`);
  }
  if (check !== undefined && typeof check !== "function") {
    throw new TypeError(`${where}: "check" must be a function that returns a complaint or nothing.`);
  }
}

type Request<T> = CallOptions &
  Pick<Task<T>, "contract" | "check"> & { prompt: unknown; system: unknown; signal?: AbortSignal | undefined };

export function request<T>(where: string, asked: Request<T>, ctx: Context<unknown> | undefined): Promise<Generated<T>> {
  const { model, contract, check, maxAttempts = 3, settings, signal } = asked;
  const messages = toMessages(where, asked);
  const task = { model, messages, contract, check, maxAttempts, settings, signal };
  if (!ctx) return heal(task, undefined);
  // Forgotten on failure, so that a retry or a resume does not replay the same bad replies.
  return ctx.scope("generate", (inner) => heal(task, inner), { forgetOnError: true, input: { messages, settings } });
}

/** One system message comes first, since many chat templates allow no other. */
function toMessages<T>(where: string, { prompt, system, contract }: Request<T>): Message[] {
  if (system !== undefined && typeof system !== "string") {
    throw new TypeError(`${where}: "system" must be text, but it is ${show(system)}.`);
  }
  const given = typeof prompt === "string" && prompt.trim() !== "" ? [{ role: "user", content: prompt }] : prompt;
  if (!isConversation(given)) {
    const wanted = 'text, or a list of messages such as [{ role: "user", content: "Hello" }]';
    throw new TypeError(`${where}: "prompt" must be ${wanted}, but it is ${show(prompt)}.`);
  }
  const [first, ...rest] = given;
  const own = first?.role === "system" ? first.content : undefined;
  const content = [system, own, contract && schemaInstructions(contract.json)].filter(Boolean).join("\n\n");
  const conversation = own === undefined ? [...given] : rest;
  return content === "" ? conversation : [{ role: "system", content }, ...conversation];
}

function isConversation(prompt: unknown): prompt is readonly Message[] {
  const roles = ["system", "user", "assistant", "tool"];
  return Array.isArray(prompt) && prompt.length > 0 && prompt.every((message) => roles.includes(message?.role));
}
