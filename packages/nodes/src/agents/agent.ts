import { type Context, type Frozen, type ResumeOptions, type RunOptions, toStream } from "loopwright";
import { z } from "zod";
import { checkInto } from "../output/nodes.ts";
import type { Prompt } from "../output/request.ts";
import { loopOf, outputOf, parseAtOnce, toResult } from "./loop.ts";
import { ANSWER_OPTIONS, merge, type Options, STEP_OPTIONS, split, storedOverrides, toMessages } from "./options.ts";
import { openSession } from "./sessions/session.ts";
import { tool } from "./tools/tool.ts";
import type { Agent, AgentOptions, AgentResult, AgentState, With } from "./types.ts";

const RUN_OPTIONS = [...STEP_OPTIONS, "id", "store", "ctx", "follows", "playback"];
const RESUME_OPTIONS = [...STEP_OPTIONS, ...ANSWER_OPTIONS, "store"];

/** A model that calls tools until it can answer. */
export function agent<T = string>(given: AgentOptions<T> = {}): Agent<T> {
  const [options, { name = "agent" }] = split("agent()", given, ["name"]);
  const definition = { name, options };
  const own = loopOf(definition);
  const loopWith = (overrides: Options) =>
    Object.keys(overrides).length > 0 ? loopOf(definition, { overrides }) : own;

  async function run<U>(prompt: Prompt, call?: With<RunOptions, U>): Promise<AgentResult<U>> {
    const [overrides, rest] = split("run()", call, RUN_OPTIONS);
    const input = { messages: toMessages("run()", prompt), overrides: storedOverrides(overrides) };
    return toResult(await loopWith(overrides).run(input, rest), overrides.schema ?? options.schema);
  }

  /** Overrides given to `node` and `asTool` are in the code of the workflow around it, so no resume can lack them. */
  function embed(overrides: Options) {
    const merged = merge(options, overrides);
    return { loop: loopOf({ name, options: merged }, { strict: true }), schema: merged.schema };
  }

  return {
    workflow: own,
    run,
    stream: (prompt, call) => toStream(call, (hooks) => run(prompt, { ...call, ...hooks })),

    async resume<U>(id: string, call: With<ResumeOptions, U>) {
      const [overrides, rest] = split("resume()", call, RESUME_OPTIONS);
      return toResult<U>(await loopWith(overrides).resume(id, rest), overrides.schema ?? options.schema);
    },

    session(call) {
      const [overrides, place] = split("session()", call, ["store", "id"]);
      return openSession({ definition, loopWith, overrides, ...place });
    },

    node(call) {
      const [overrides, { prompt, into }] = split("node()", call, ["prompt", "into"]);
      if (prompt === undefined) throw new TypeError('node() needs a "prompt".');
      checkInto("node()", into);
      const { loop, schema } = embed(overrides);
      const put = into as string | ((draft: object, output: unknown) => void);
      return loop.node<Record<string, unknown>>({
        async input(state, ctx) {
          const asked = typeof prompt === "function" ? await prompt(state as never, ctx as Context<never>) : prompt;
          return { messages: toMessages("node()", asked) };
        },
        into(draft, state) {
          const output = outputOf(state as Frozen<AgentState>, schema, parseAtOnce);
          if (typeof put === "function") put(draft, output);
          else draft[put] = output;
        },
      }) as never;
    },

    asTool(call) {
      const others = ["name", "description", "destructive", "alone", "timeoutMs"];
      const [overrides, fields] = split("asTool()", call, others);
      const { loop, schema } = embed(overrides);
      return tool({
        ...fields,
        name: fields.name ?? name,
        input: z.object({ prompt: z.string().describe("The whole task. The agent sees nothing else.") }),
        async run({ prompt }, ctx) {
          const { state } = await loop.run({ messages: toMessages("The call", prompt) }, { ctx });
          return outputOf(state, schema);
        },
      });
    },
  };
}
