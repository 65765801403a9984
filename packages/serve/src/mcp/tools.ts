// The MCP tools of one workflow or agent: one that starts a run, one that comes back to it, and one for signals.

import { once } from "node:events";
import { agentAnswerOf } from "@loopwright/agents/runs";
import { isActive, type RunEvent, type StoredRun, watchRun } from "@loopwright/engine";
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

type ToolResult = CallToolResult | InputRequiredResult;

export interface McpTool {
  readonly definition: Tool;
  call(args: Record<string, unknown>, request: ToolRequest): Promise<ToolResult>;
}

/** Most clients cancel a call after a minute, whether or not they hear of progress. */
const WAIT_MS = 50_000;

const Prompt = z.strictObject({ prompt: z.string().describe("The whole task. The agent sees nothing else.") });
const RunId = z.strictObject({ id: z.string().describe("The id of the run") });
const toInputSchema = (schema: z.ZodType) => z.toJSONSchema(schema) as Tool["inputSchema"];

export function toolsOf(
  served: Served,
  options: ServeOptions & { user: string; waitMs?: number | undefined },
  jobs: Jobs,
): McpTool[] {
  const { store, user, signals = [], waitMs = WAIT_MS } = options;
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

  /**
   * Waits until the run pauses or ends, or for `waitMs`. A call that set the run going cancels it if the client cancels
   * the call, but not if the connection is lost.
   */
  async function waitFor(id: string, job: Job | undefined, { signal }: ToolRequest): Promise<void> {
    function onAbort(): void {
      if (job && Object(signal.reason).code !== SdkErrorCode.ConnectionClosed) runs.cancel(id).catch(jobs.report);
    }
    if (signal.aborted) onAbort();
    signal.addEventListener("abort", onAbort, { once: true });
    const timeUp = AbortSignal.timeout(waitMs);
    await Promise.race([job?.ended, once(timeUp, "abort")]);
    // Another runner may have the run, and then only the store knows how far it has got.
    for await (const run of watchRun(store, id, { signal: [signal, timeUp, jobs.closed] })) {
      if (!isActive(run.status) || jobs.isClosing()) break;
    }
    signal.removeEventListener("abort", onAbort);
  }

  /** Asks the run's open questions if there is someone to ask, and otherwise reports how it stands. */
  async function resultOf(id: string, canAsk: boolean, problem?: string): Promise<ToolResult> {
    const run = await runs.load(user, id);
    const view = viewOf(run);
    if (canAsk && view.questions.length > 0) {
      const forms = view.questions.map((question) => [question.id, inputRequired.elicit(toForm(question, problem))]);
      return inputRequired({ inputRequests: Object.fromEntries(forms), requestState: id });
    }
    const text = JSON.stringify(view);
    const isError = view.status === "failed" || view.status === "aborted";
    const advice =
      view.status === "running" ? [`The run goes on. Call ${name}_status with its id to wait for it.`] : [];
    const content = [text, ...advice].map((text) => ({ type: "text" as const, text }));
    return { content, structuredContent: JSON.parse(text), isError };
  }

  function viewOf(run: StoredRun) {
    const view = viewRun(run, runs.allowed);
    if (!isAgent(served) || view.status !== "done") return view;
    const answer = agentAnswerOf(run.state);
    if (answer === undefined) return { ...view, status: "failed", error: { code: "step_limit" } };
    return { ...view, output: { answer } };
  }

  async function takeAnswers(id: string, request: ToolRequest): Promise<ToolResult> {
    const run = await runs.load(user, id);
    const asked = viewRun(run, runs.allowed).questions.filter((question) =>
      Object.hasOwn(request.responses, question.id),
    );
    const given = asked
      .map((question) => [question.id, toAnswer(question, request.responses[question.id])])
      .filter(([, answer]) => answer !== undefined);
    try {
      if (given.length > 0)
        await waitFor(id, await runs.answer(callerOf(request), run, Object.fromEntries(given)), request);
    } catch (error) {
      if (error instanceof RequestError && error.code === "invalid_answer") return resultOf(id, true, error.message);
      throw error;
    }
    // A form that the user has just closed is not shown again.
    return resultOf(id, given.length > 0 && given.length === asked.length);
  }

  function tool(
    definition: Omit<Tool, "outputSchema">,
    work: (args: unknown, request: ToolRequest) => Promise<string>,
  ): McpTool {
    return {
      definition: { ...definition, outputSchema: runSchema(output) } as Tool,
      async call(args, request) {
        if (request.askedRunId !== undefined) return takeAnswers(request.askedRunId, request);
        return resultOf(await work(args, request), request.canAsk);
      },
    };
  }

  const start = tool(
    {
      name,
      description: flow.description ?? `Runs "${flow.name}".`,
      inputSchema: isAgent(served) ? toInputSchema(Prompt) : (inputSchema(flow) as Tool["inputSchema"]),
    },
    async (args, request) => {
      const { id, job } = await runs.start(callerOf(request), args);
      await waitFor(id, job, request);
      return id;
    },
  );
  const status = tool(
    {
      name: `${name}_status`,
      description: `Waits for a run of ${name} that is still running, or puts a paused one's open questions to the user.`,
      // An answer sets the run going again, so the tool only reads where no question can be answered.
      annotations: { readOnlyHint: runs.allowed.answers.length === 0, destructiveHint: false, idempotentHint: true },
      inputSchema: toInputSchema(RunId),
    },
    async (args, request) => {
      const { id } = await runs.find(user, parseRequest(RunId, args).id);
      await waitFor(id, undefined, request);
      return id;
    },
  );
  if (signals.length === 0) return [start, status];

  const Signal = RunId.extend({ name: z.enum(signals), body: z.unknown().describe("What the signal carries") });
  const signal = tool(
    { name: `${name}_signal`, description: `Sends a signal to a run of ${name}.`, inputSchema: toInputSchema(Signal) },
    async (args, request) => {
      const { id, name: signalName, body = null } = parseRequest(Signal, args);
      const { job } = await runs.signal(callerOf(request), await runs.load(user, id), signalName, body);
      await waitFor(id, job, request);
      return id;
    },
  );
  return [start, status, signal];
}
