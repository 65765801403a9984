// Decides whether one call may run. The decision is a record, so a resume keeps it whatever the policy has become.

import { type Json, messageOf, redact, show } from "@loopwright/base";
import { type Context, isPause } from "@loopwright/engine";
import type { Message, ToolCall } from "@loopwright/models";
import { lookalike, readReply, renderProblems } from "@loopwright/nodes";
import { z } from "zod";
import type { Approval, Approve, ProposedCall } from "../types.ts";
import type { Parsed } from "./arguments.ts";
import { toJson } from "./results.ts";
import type { Toolbox } from "./toolbox.ts";

const Answer = z.union(
  [
    z.boolean(),
    z.strictObject({ allowed: z.literal(false), reason: z.string().optional() }),
    z.strictObject({ allowed: z.literal(true), args: z.record(z.string(), z.unknown()).optional() }),
  ],
  'it must be true, false, { "allowed": false, "reason": "…" } or { "allowed": true, "args": { … } }',
);

export interface Decision {
  readonly callId: string;
  readonly tool: string;
  readonly args: Json;
  /** The model's arguments after any repair, if they fitted the schema. */
  readonly proposed?: Json;
  readonly capability?: string | undefined;
  readonly destructive?: boolean;
  readonly handoffTo?: string | undefined;
  /** Why it will not run, for the model. */
  readonly refusal?: string;
  /** The refusal is the policy's or a person's. */
  readonly denied?: true;
  /** `args` are the approver's, not the model's. */
  readonly edited?: boolean;
  /** What the schema made of `args`, if that happened in this process. */
  readonly parsed?: Parsed | undefined;
}

export interface Rules {
  readonly toolbox: Toolbox;
  readonly approve: Approve | undefined;
  readonly conversation: readonly Message[];
  /** Refuses the call with this text, unless it was decided earlier. */
  readonly refuse: string | undefined;
  /** The tools that have done something destructive in a reply that this one replaces. */
  readonly alreadyRan: readonly string[];
}

/** The value of the "approve" record. */
type Review =
  | { call: ProposedCall; verdict: Approval | "ask"; handoffTo?: string | undefined }
  | { refused: Pick<Decision, "tool" | "args" | "capability" | "refusal"> };

export async function decide({ id: callId, function: asked }: ToolCall, rules: Rules, ctx: Context): Promise<Decision> {
  let parsed: Parsed | undefined;
  const review = await ctx.record("approve", async (): Promise<Review> => {
    const { tool, capability } = rules.toolbox.entries.get(asked.name) ?? {};
    const refuse = (refusal: string) => ({
      refused: { tool: asked.name, args: asWritten(asked.arguments), capability, refusal },
    });
    const reading = rules.refuse ?? (await readCall(asked, rules.toolbox));
    if (typeof reading === "string") return refuse(reading);
    parsed = reading;

    let destructive = tool?.destructive ?? false;
    try {
      const { conversation } = rules;
      if (tool?.needsApproval)
        destructive ||= await tool.needsApproval(parsed.value, { callId, deps: ctx.deps, conversation });
    } catch (error) {
      if (isPause(error)) throw error;
      return refuse(`The tool did not run, because its "needsApproval" failed: ${messageOf(error)}`);
    }
    const call = { tool: asked.name, args: reading.raw, ...(capability !== undefined && { capability }), destructive };
    const verdict = tool?.isAlwaysAllowed ? true : await askPolicy(rules.approve, call, ctx);
    if (!rules.alreadyRan.includes(call.tool) || isDenial(verdict))
      return { call, verdict, handoffTo: tool?.handoffTo };
    // The policy has allowed the call, but only a person can say whether it is wanted a second time.
    const args = (typeof verdict === "object" && (verdict.args as ProposedCall["args"])) || call.args;
    if (args !== call.args) parsed = undefined;
    return { call: { ...call, args }, verdict: "ask" };
  });
  if ("refused" in review) return { callId, ...review.refused };

  const { call, verdict, handoffTo } = review;
  const warning = rules.alreadyRan.includes(call.tool)
    ? " It has already run in the reply that this one replaces."
    : "";
  const question = { prompt: `Allow the call to ${call.tool}?${warning}`, schema: Answer, data: call, callId };
  const answer: Approval = verdict === "ask" ? await ctx.ask("approve", question) : verdict;
  const decision = { ...call, callId, proposed: call.args, handoffTo };
  if (answer === true) return { ...decision, parsed };
  if (isDenial(answer)) {
    const reason = (answer !== false && answer.reason) || "Do not try it again unless the user asks.";
    return { ...decision, denied: true, refusal: `The call was denied, and did not run. ${reason}` };
  }
  return answer.args ? { ...decision, args: answer.args as Json, edited: true } : { ...decision, parsed };
}

const isDenial = (verdict: Approval | "ask"): verdict is false | Extract<Approval, { allowed: false }> =>
  verdict === false || (typeof verdict === "object" && !verdict.allowed);

/** The arguments, or what is wrong with the call. */
async function readCall(asked: ToolCall["function"], { entries }: Toolbox): Promise<Parsed | string> {
  const entry = entries.get(asked.name);
  if (!entry) return unknownTool(asked.name, [...entries.keys()]);
  try {
    const reading = await readReply(orEmpty(asked.arguments), entry.contract);
    if (reading.ok) return reading.value;
    const problems = redact(renderProblems(reading.problems));
    return `The arguments were not accepted, so the tool did not run:\n${problems}\nCorrect them and call it again.`;
  } catch (error) {
    if (isPause(error)) throw error;
    return `The arguments could not be checked, so the tool did not run: ${messageOf(error)}`;
  }
}

export function unknownTool(name: string, known: readonly string[]): string {
  const meant = lookalike(name, known);
  const choice = known.length > 0 ? `The tools are: ${known.join(", ")}.` : "There are no tools. Answer without them.";
  return `There is no tool named ${show(name)}. ${meant === undefined ? choice : `Did you mean "${meant}"?`}`;
}

/** Models write no arguments as nothing, or as null. */
function orEmpty(text: string): string {
  return ["", "null"].includes(text.trim()) ? "{}" : text;
}

/** The arguments as JSON, or as text if they are not JSON. */
export function asWritten(text: string): Json {
  try {
    return toJson(orEmpty(text));
  } catch {
    return text;
  }
}

const askIfDestructive: Approve = ({ destructive }) => (destructive ? "ask" : true);

/** Anything but a clear yes is a no. */
async function askPolicy(approve = askIfDestructive, call: ProposedCall, ctx: Context): Promise<Approval | "ask"> {
  const deny = (reason: string) => ({ allowed: false, reason: redact(reason) }) as const;
  try {
    // A copy, so that what runs is what the policy was shown unless it returns other arguments.
    const verdict = await approve(structuredClone(call), { signal: ctx.signal, deps: ctx.deps });
    if (verdict === "ask") return ctx.canAsk ? "ask" : deny("It needs approval, and there is no one to ask.");
    const answer = Answer.safeParse(verdict).data;
    if (answer === undefined) return deny(`The approval policy returned ${show(verdict)}, which is not a verdict.`);
    if (typeof answer === "object" && !answer.allowed) return deny(answer.reason ?? "");
    return toJson(JSON.stringify(answer)) as Approval;
  } catch (error) {
    if (isPause(error)) throw error;
    ctx.signal.throwIfAborted();
    return deny(`The approval policy failed: ${messageOf(error)}`);
  }
}
