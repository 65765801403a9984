// The MCP tools of one workflow or agent: one that starts a run, one that comes back to it, and one for signals.

import { agentAnswerOf } from "@loopwright/agents/runs";
import type { RunEvent, StoredRun } from "@loopwright/engine";
import {
  type CallToolResult,
  type InputRequiredResult,
  inputRequired,
  SdkErrorCode,
  type Tool,
} from "@modelcontextprotocol/server";
import { z } from "zod";
import { parseRequest, RequestError } from "../errors.ts";
import type { Job, Jobs } from "../jobs.ts";
import { isAgent, type Served, type ServeOptions, servedWorkflow } from "../options.ts";
import { runSchema } from "../runs/openapi.ts";
import { inputSchema, outputSchema, placedAt } from "../runs/schemas.ts";
import { runService } from "../runs/service.ts";
import { viewEvent, viewRun } from "../runs/view.ts";
import { toAnswer, toForm } from "./form.ts";

export interface ToolRequest {
  readonly signal: AbortSignal;
  /** Whether the client can put a form to its user. */
  readonly canAsk: boolean;
  /** When the call is made again with the user's responses: the run that asked. */
  readonly askedRunId: string | undefined;
  /** By question id. */
  readonly responses: Readonly<Record<string, unknown>>;
  onProgress(message: string): void;
}

type Result = CallToolResult | InputRequiredResult;

export interface McpTool {
  readonly definition: Tool;
  call(args: Record<string, unknown>, call: ToolRequest): Promise<Result>;
}

const Prompt = z.strictObject({ prompt: z.string().describe("The whole task. The agent sees nothing else.") });
const RunId = z.strictObject({ id: z.string().describe("The id of the run") });
const toInputSchema = (schema: z.ZodType) => z.toJSONSchema(schema) as Tool["inputSchema"];

export function toolsOf(served: Served, options: ServeOptions & { user: string }, jobs: Jobs): McpTool[] {
  const { user, signals = [] } = options;
  const flow = servedWorkflow(served);
  const runs = runService(served, options, jobs);
  // The protocol allows more, but hosts pass the name on to models, which do not.
  const name = flow.name.replace(/[^\w-]/g, "_").slice(0, 56);
  const output = isAgent(served) ? { type: "object" } : placedAt("#/properties/output", outputSchema(flow));

  function callerOf({ onProgress }: ToolRequest) {
    function onEvent(event: RunEvent): void {
      const { type, node, done, total } = viewEvent(event, runs.allowed) ?? { type: "" };
      if (type === "node.start") onProgress(String(node));
      if (type === "node.progress") onProgress(`${node}: ${done} of ${total}`);
    }
    return { user, onEvent };
  }

  /** Waits for the job. A call that the client cancels cancels its run, while a lost connection does not. */
  async function waitFor(id: string, job: Job | undefined, { signal }: ToolRequest): Promise<void> {
    function onAbort(): void {
      if (Object(signal.reason).code !== SdkErrorCode.ConnectionClosed) runs.cancel(id).catch(jobs.report);
    }
    if (signal.aborted) onAbort();
    signal.addEventListener("abort", onAbort, { once: true });
    await job?.ended;
    signal.removeEventListener("abort", onAbort);
  }

  /** Asks the run's open questions if there is someone to ask, and otherwise reports how it stands. */
  async function resultOf(id: string, canAsk: boolean, problem?: string): Promise<Result> {
    const run = await runs.load(user, id);
    const view = viewOf(run);
    if (canAsk && view.questions.length > 0) {
      const forms = view.questions.map((question) => [question.id, inputRequired.elicit(toForm(question, problem))]);
      return inputRequired({ inputRequests: Object.fromEntries(forms), requestState: id });
    }
    const text = JSON.stringify(view);
    const isError = view.status === "failed" || view.status === "aborted";
    return { content: [{ type: "text", text }], structuredContent: JSON.parse(text), isError };
  }

  function viewOf(run: StoredRun) {
    const view = viewRun(run, runs.allowed);
    if (!isAgent(served) || view.status !== "done") return view;
    const answer = agentAnswerOf(run.state);
    if (answer === undefined) return { ...view, status: "failed", error: { code: "step_limit" } };
    return { ...view, output: { answer } };
  }

  async function takeAnswers(id: string, call: ToolRequest): Promise<Result> {
    const run = await runs.load(user, id);
    const asked = viewRun(run, runs.allowed).questions.filter((question) => Object.hasOwn(call.responses, question.id));
    const given = asked
      .map((question) => [question.id, toAnswer(question, call.responses[question.id])])
      .filter(([, answer]) => answer !== undefined);
    try {
      if (given.length > 0) await waitFor(id, await runs.answer(callerOf(call), run, Object.fromEntries(given)), call);
    } catch (error) {
      if (error instanceof RequestError && error.code === "invalid_answer") return resultOf(id, true, error.message);
      throw error;
    }
    // A form that the user has just closed is not shown again.
    return resultOf(id, given.length > 0 && given.length === asked.length);
  }

  function tool(
    definition: Omit<Tool, "outputSchema">,
    work: (args: unknown, call: ToolRequest) => Promise<string>,
  ): McpTool {
    return {
      definition: { ...definition, outputSchema: runSchema(output) } as Tool,
      async call(args, call) {
        if (call.askedRunId !== undefined) return takeAnswers(call.askedRunId, call);
        return resultOf(await work(args, call), call.canAsk);
      },
    };
  }

  const start = tool(
    {
      name,
      description: flow.description ?? `Runs "${flow.name}".`,
      inputSchema: isAgent(served) ? toInputSchema(Prompt) : (inputSchema(flow) as Tool["inputSchema"]),
    },
    async (args, call) => {
      const { id, job } = await runs.start(callerOf(call), args);
      await waitFor(id, job, call);
      return id;
    },
  );
  const status = tool(
    {
      name: `${name}_status`,
      description: `Reads a run of ${name} that was paused or still running, and puts its open questions to the user.`,
      inputSchema: toInputSchema(RunId),
    },
    async (args) => parseRequest(RunId, args).id,
  );
  if (signals.length === 0) return [start, status];

  const Signal = RunId.extend({ name: z.enum(signals), body: z.unknown().describe("What the signal carries") });
  const signal = tool(
    { name: `${name}_signal`, description: `Sends a signal to a run of ${name}.`, inputSchema: toInputSchema(Signal) },
    async (args, call) => {
      const { id, name: signalName, body = null } = parseRequest(Signal, args);
      const { job } = await runs.signal(callerOf(call), await runs.load(user, id), signalName, body);
      await waitFor(id, job, call);
      return id;
    },
  );
  return [start, status, signal];
}
