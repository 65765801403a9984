// The agent as a workflow of two nodes: think ⇄ act.

import { type Context, type Frozen, stepLimitError, type Update, workflow } from "@loopwright/engine";
import { contractOf } from "@loopwright/nodes";
import { act } from "./act.ts";
import { type Definition, handoffsOf, teamOf } from "./definition.ts";
import { guardInput } from "./guard.ts";
import { merge, type Options, unstoredOverrides, withDefaults } from "./options.ts";
import { State, stateFor } from "./state.ts";
import { think } from "./think.ts";
import { keepingRaw } from "./tools/arguments.ts";
import type { AgentTool } from "./tools/tool.ts";
import { toolboxOf, withHandoffs, withTools } from "./tools/toolbox.ts";
import type { Agent, AgentState } from "./types.ts";

export interface LoopOptions {
  /** For one call. They win over those in the state, which win over the definition. */
  readonly overrides?: Options;
  /** For `node` and `asTool`. Their overrides are in the code of the workflow around them, so no resume can lack one. */
  readonly embedded?: boolean;
  /** Its prompt is written by another model. */
  readonly isTool?: boolean;
  /** Ends the run without calling a model or a tool. Each unfinished call gets this error. */
  readonly cancel?: string;
  /** With `cancel`: the text of a reply that was stopped, to be stored. */
  readonly shown?: string | undefined;
  /** For `agent.workflow`, whose callers have not shown their messages to the guards as `run` and a session do. */
  readonly guardsInput?: boolean;
}

const NEEDS_NAME =
  "An agent needs a name to be stored or served, or it would share its chats and runs with every other that has none. " +
  'Give it one, as in agent({ name: "support" }). To go on with what it has already stored, name it "agent".';

export function loopOf(first: Definition, loopOptions: LoopOptions = {}): Agent["workflow"] {
  const { overrides = {}, embedded, isTool, cancel, shown, guardsInput } = loopOptions;
  const { name, description, options } = first;
  const { tools, capabilities, schema } = merge(options, overrides);
  const ownTools = toolboxOf(tools, capabilities);
  const contract = schema && keepingRaw(contractOf(schema, "agent()"));

  const toolsOf = (member: Definition) =>
    member === first ? ownTools : toolboxOf(member.options.tools, member.options.capabilities);

  function setupFor(state: Frozen<AgentState>) {
    const active = cancel === undefined ? (teamOf(first).get(state.agent ?? first.name) as Definition) : first;
    const ofCall = merge(state.overrides as Options | undefined, overrides);
    const config = withDefaults(active === first ? merge(options, ofCall) : afterHandoff(first, active, ofCall));
    const toolbox = withHandoffs(toolsOf(active), handoffsOf(active));
    return { ...config, contract, isTool, toolboxWith: (more: readonly AgentTool[]) => withTools(toolbox, more) };
  }

  async function thinkOrFail(state: Frozen<AgentState>, ctx: Context): Promise<Update<AgentState>> {
    const setup = setupFor(state);
    const update = await think(state, ctx, setup);
    if (update) return update;
    // The recordings of older formats end as done, with this status.
    if (ctx.keyFormat < 3 && !embedded) return { status: "limit", steps: setup.maxSteps };
    const problem = `Agent "${name}" reached its limit of ${setup.maxSteps} model calls without an answer.`;
    throw stepLimitError(`${problem} Raise the agent's "maxSteps", or give it a smaller task.`);
  }

  const given = embedded ? [] : unstoredOverrides(overrides);

  return workflow({
    name,
    description,
    about: { agent: first, whyNotStored: first.isNamed ? undefined : NEEDS_NAME },
    state: cancel === undefined ? stateFor(first) : State,
    admit: guardsInput ? (input, context) => guardInput(first, input, context) : undefined,
    start: "think",
    nodes: {
      think(state, ctx) {
        if (cancel === undefined) return thinkOrFail(state, ctx);
        if (shown) ctx.emit({ type: "reply.text", from: 0, text: shown });
        return { status: "interrupted" };
      },
      act: (state, ctx) => act(state, ctx, setupFor(state), cancel),
    },
    edges: { think: (s) => (s.status ? "end" : "act"), act: "think" },
    maxSteps: Infinity,
    // The version names the overrides that could not be stored. So a resume that lacks one, and would run under the
    // agent's own tools or policy instead, is refused before it touches the run.
    version: given.length === 0 ? 1 : ["1", ...given].join("+"),
    migrate(state, from) {
      const [, ...needed] = String(from).split("+");
      const missing = needed.filter((option) => !given.includes(option)).map((option) => `"${option}"`);
      if (missing.length === 0 || cancel !== undefined) return state;
      const problem = `it was given its own ${missing.join(" and ")}, which cannot be stored.`;
      throw new Error(`${problem} Pass the same to the agent's resume().`);
    },
  });
}

/** The limits of the conversation stay the first agent's, and so does the model if the new agent has none. */
function afterHandoff(first: Definition, { options: own }: Definition, ofCall: Options): Options {
  const { model, settings, maxSteps, window, summarize, check } = first.options;
  const { system: _system, ...forAnyAgent } = ofCall;
  return merge(own.model ? {} : { model, settings }, own, { maxSteps, window, summarize, check }, forAnyAgent);
}
