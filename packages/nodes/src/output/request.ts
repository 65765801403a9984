// From a caller's options to a task: checked once, then turned into messages.
import type { Context } from "loopwright";
import type { Model, Settings } from "../../../models/src/types.ts";
import { schemaInstructions } from "./feedback.ts";
import { type Generated, heal, type Task } from "./heal.ts";
import { toMessages, withSystem } from "./messages.ts";
import { show } from "./reader/values.ts";

export type { Prompt } from "./messages.ts";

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
  if (asked.system !== undefined && typeof asked.system !== "string") {
    throw new TypeError(`${where}: "system" must be text, but it is ${show(asked.system)}.`);
  }
  const messages = withSystem(
    toMessages(where, asked.prompt),
    asked.system,
    contract && schemaInstructions(contract.json),
  );
  const task = { model, messages, contract, check, maxAttempts, settings, signal };
  if (!ctx) return heal(task, undefined);
  // Forgotten on failure, so that a retry or a resume does not replay the same bad replies.
  return ctx.scope("generate", (inner) => heal(task, inner), { forgetOnError: true, input: { messages, settings } });
}
