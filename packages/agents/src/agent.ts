import { is, required } from "@loopwright/base";
import {
  type Context,
  currentContext,
  type Frozen,
  type ResumeOptions,
  type RunOptions,
  requireStorable,
  toStream,
} from "@loopwright/engine";
import { checkInto, type Prompt, toMessages } from "@loopwright/nodes";
import { z } from "zod";
import { type Definition, handoffsOf } from "./definition.ts";
import { guardMessages } from "./guard.ts";
import { loopOf } from "./loop.ts";
import { FIXED_RULES, type Options, passedOn, RESUME_RULES, START_RULES, split, storedOverrides } from "./options.ts";
import { outputOf, outputOfSync, toResult } from "./result.ts";
import { wholeConversation } from "./sessions/earlier.ts";
import { openSession, SESSION_RULES } from "./sessions/session.ts";
import { tool, toToolName } from "./tools/tool.ts";
import type { Agent, AgentOptions, AgentResult, AgentState, WithOverrides } from "./types.ts";

const RUN_RULES = { ...START_RULES, ...passedOn("id", "store", "ctx", "follows", "playback") };

/**
 * A model that calls tools until it can answer.
 *
 * @example
 * ```ts
 * import { agent, wikipedia } from "loopwright/nodes";
 *
 * const guide = agent({ name: "guide", model: "openai/gpt-4o", capabilities: [wikipedia()] });
 * const { output } = await guide.run("When was the lighthouse of Cordouan lit?");
 * ```
 */
export function agent<T = string>(given: AgentOptions<T> = {}): Agent<T> {
  const [options, fixed] = split("agent()", given, FIXED_RULES);
  const definition: Definition = { name: "agent", isNamed: "name" in fixed, ...fixed, options } as Definition;
  if (Array.isArray(definition.handoffs)) handoffsOf(definition);

  const own = loopOf(definition);
  const loopWith = (overrides: Options) =>
    Object.keys(overrides).length > 0 ? loopOf(definition, { overrides }) : own;
  const schemaWith = (overrides: Options) => overrides.schema ?? options.schema;
  const workflow = fixed.guard || fixed.handoffs ? loopOf(definition, { guardsInput: true }) : own;

  async function run<U>(prompt: Prompt, call?: WithOverrides<RunOptions, U>): Promise<AgentResult<U>> {
    const [overrides, rest] = split("run()", call, RUN_RULES);
    if (rest.store) requireStorable(workflow);
    const loop = loopWith(overrides);
    const ctx = rest.ctx ?? (rest.store || rest.id ? undefined : currentContext());
    const messages = await guardMessages(definition, toMessages("run()", prompt, "the prompt"), { ...rest, ctx });
    return toResult(loop.run({ messages, overrides: storedOverrides(overrides) }, rest), definition, overrides);
  }

  return {
    workflow,
    run,
    stream: (prompt, call) => toStream(call, (hooks) => run(prompt, { ...call, ...hooks })),

    async resume<U>(id: string, call: WithOverrides<ResumeOptions, U>) {
      const [overrides, rest] = split("resume()", call, { ...RESUME_RULES, store: is.store });
      requireStorable(workflow);
      const running = loopWith(overrides).resume(id, rest);
      return toResult<U>(running, definition, overrides, (state) => wholeConversation(rest.store, state));
    },

    session(call) {
      const [overrides, rest] = split("session()", call, SESSION_RULES);
      if (rest.store) requireStorable(workflow);
      return openSession({ definition, loopWith, overrides, ...rest });
    },

    node(call) {
      const [overrides, { prompt, into }] = split("node()", call, { prompt: required(is.anything), into: is.anything });
      checkInto("node()", into);
      const put = into as string | ((draft: object, output: unknown) => void);
      const node = loopOf(definition, { overrides, embedded: true }).node<Record<string, unknown>>({
        async input(state, ctx) {
          const asked = typeof prompt === "function" ? await prompt(state as never, ctx as Context<never>) : prompt;
          return { messages: await guardMessages(definition, toMessages("node()", asked, "the prompt"), { ctx }) };
        },
        into(draft, state) {
          const output = outputOfSync(state as Frozen<AgentState>, schemaWith(overrides));
          if (typeof put === "function") put(draft, output);
          else draft[put] = output;
        },
      });
      return Object.assign(node, { options: { ...call, agent: definition } }) as never;
    },

    asTool(call) {
      const others = passedOn("name", "description", "destructive", "alone", "timeoutMs");
      const [overrides, fields] = split("asTool()", call, others);
      const loop = loopOf(definition, { overrides, embedded: true, isTool: true });
      return tool({
        ...fields,
        name: fields.name ?? toToolName(definition.name),
        input: z.object({ prompt: z.string().describe("The whole task. The agent sees nothing else.") }),
        async run({ prompt }, ctx) {
          const messages = await guardMessages(definition, toMessages("The call", prompt, "the prompt"), { ctx });
          return outputOf((await loop.run({ messages }, { ctx })).state, schemaWith(overrides));
        },
      });
    },
  };
}
