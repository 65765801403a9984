// Runs one call, as it was decided. Whatever becomes of the call, it has one outcome, which a resume finds again.
import { messageOf } from "@loopwright/base";
import { type Context, isPause } from "@loopwright/engine";
import type { Message } from "@loopwright/models";
import { readValue, renderProblems } from "@loopwright/nodes";
import { type Decision, unknownTool } from "./approval.ts";
import type { Parsed } from "./arguments.ts";
import { failure, type Outcome, success } from "./results.ts";
import type { Entry, Toolbox } from "./toolbox.ts";

export interface CallOptions {
  readonly toolbox: Toolbox;
  readonly maxResultChars: number;
  readonly conversation: readonly Message[];
  /** Gives the call this error, unless it had finished earlier. */
  readonly cancel: string | undefined;
}

const CUT_OFF =
  "The call was cut off before it finished, so it may or may not have taken effect. It was not run again.";

export async function runCall(decision: Decision, options: CallOptions, ctx: Context): Promise<Outcome> {
  const { toolbox, maxResultChars, cancel } = options;
  const { callId, tool, args, capability, refusal, denied } = decision;

  // The events are sent inside the record, so that a resume does not send them again for a finished call.
  const withEvents = (work: (key: string) => Promise<Outcome> | Outcome) => async (call: { key: string }) => {
    const started = performance.now();
    ctx.emit({ type: "tool.start", id: call.key, callId, tool, args, capability });
    const outcome = await work(call.key);
    ctx.emit({ type: "tool.end", id: call.key, callId, tool, ...outcome, denied, ms: performance.now() - started });
    return outcome;
  };
  const fail = (message: string) => withEvents(() => failure(message, maxResultChars));
  if (refusal !== undefined) return ctx.record("refusal", fail(refusal));

  const destructive = decision.destructive || toolbox.entries.get(tool)?.tool.destructive;
  const work = cancel === undefined ? withEvents((key) => attempt(decision, options, ctx, key)) : fail(cancel);
  try {
    const onCrash = cancel !== undefined ? "fail" : destructive ? "ask" : "retry";
    return await ctx.record(`tool:${tool}`, work, { onCrash, input: { tool, args } });
  } catch (error) {
    if ((error as { code?: unknown } | undefined)?.code !== "cut_off") throw error;
    return ctx.record("refusal", fail(CUT_OFF));
  }
}

async function attempt(decision: Decision, options: CallOptions, ctx: Context, key: string): Promise<Outcome> {
  const { toolbox, maxResultChars, conversation } = options;
  const entry = toolbox.entries.get(decision.tool);
  if (!entry) return failure(unknownTool(decision.tool, [...toolbox.entries.keys()]), maxResultChars);
  try {
    // The scope opens before anything is awaited, so that it has the same key on a resume.
    const returned = await withTimeout(entry.tool.timeoutMs, ctx, async (own) => {
      const { value } = decision.parsed ?? (await parse(decision, entry));
      own.signal.throwIfAborted();
      return entry.tool.run(value, Object.assign(own, { key, callId: decision.callId }), conversation);
    });
    return success(returned, maxResultChars);
  } catch (error) {
    if (ctx.signal.aborted || isPause(error) || needsLogin(error)) throw error;
    return failure(messageOf(error), maxResultChars);
  }
}

/** Only a person can sign in to an MCP server, so the run fails, and makes the call when it is resumed. */
export function needsLogin(error: unknown, depth = 0): boolean {
  if (!(error instanceof Error) || depth > 20) return false;
  return (error as { code?: unknown }).code === "login_required" || needsLogin(error.cause, depth + 1);
}

async function parse({ args }: Decision, { contract }: Entry): Promise<Parsed> {
  const reading = await readValue(args, contract);
  if (reading.ok) return reading.value;
  throw new Error(`The approved arguments do not fit, so the tool did not run:\n${renderProblems(reading.problems)}`);
}

/** A scope that throws stops those inside it. So a timeout aborts the tool's signal, and all that it has nested. */
function withTimeout(timeoutMs: number | undefined, ctx: Context, work: (ctx: Context) => unknown): Promise<unknown> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timed = ctx.scope("limit", (outer) => {
    const late = new Promise<never>((_, reject) => {
      const message = `The call timed out after ${timeoutMs} ms. It may or may not have taken effect.`;
      if (timeoutMs !== undefined) timer = setTimeout(() => reject(new Error(message)), timeoutMs);
    });
    return Promise.race([late, outer.scope("run", work)]);
  });
  return timed.finally(() => clearTimeout(timer));
}
