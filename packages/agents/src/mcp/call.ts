// Calls a server's tool, and asks a person for any input that the server requests.
//
// What the server asks is recorded, so a resume asks the same again and takes the answers before it reaches the server.
// A server that gave us its `requestState` continues from that state. Any other is called afresh, and gets an earlier answer
// only for the very request that it was given to. A person decides whether a destructive tool is called afresh.
import { isDeepStrictEqual } from "node:util";
import type { Context } from "@loopwright/engine";
import {
  type CallToolResult,
  type Tool as ListedTool,
  ProtocolError,
  ProtocolErrorCode,
  SdkHttpError,
  UrlElicitationRequiredError,
} from "@modelcontextprotocol/client";
import { z } from "zod";
import { askPerson } from "./elicitation.ts";
import { Exchange, type InputNeeded, type Outcome, type Reply } from "./exchange.ts";
import type { Server } from "./server.ts";

const MAX_ROUNDS = 100;

type Answered = InputNeeded & Reply;

export async function callTool(
  server: Server,
  { tool, destructive }: { tool: ListedTool; destructive: boolean },
  args: Record<string, unknown>,
  ctx: Context,
): Promise<CallToolResult> {
  const answered: Answered[] = [];
  let exchange: Exchange | undefined;
  let result: CallToolResult | undefined;

  async function open(): Promise<Exchange> {
    exchange?.close();
    const call = { tool, args, timeoutMs: server.spec.timeoutMs, runId: ctx.runId, signal: ctx.signal };
    exchange = undefined;
    exchange = new Exchange(await server.session(), call);
    return exchange;
  }

  async function advance(): Promise<Outcome> {
    const last = answered.at(-1);
    try {
      if (last?.state !== undefined || (last && exchange)) return await (exchange ?? (await open())).next(last);
      return await callFromStart(await open(), answered);
    } catch (error) {
      // In both cases the server has refused the request without acting on it. Many say 400 where 404 is due.
      const sessionLost = error instanceof SdkHttpError && [400, 404].includes(error.data.status);
      const stateExpired = error instanceof ProtocolError && error.code === ProtocolErrorCode.InvalidParams;
      if (sessionLost && exchange?.session.transport.sessionId) server.markLost(exchange.session);
      else if (!stateExpired || last?.state === undefined) throw error;
      return callFromStart(await open(), answered);
    }
  }

  try {
    for (let round = 0; round <= MAX_ROUNDS; round++) {
      // The result stays out of the record: the agent stores it, once its secrets are redacted.
      const needed = await ctx.record("mcp_request", async () => {
        if (destructive && answered.length > 0 && !exchange) await confirmRestart(server, tool.name, ctx);
        const outcome = await advance().catch((error) => {
          ctx.signal.throwIfAborted();
          throw exchange ? server.explain(`failed on ${tool.name}`, withLinks(error), exchange.session) : error;
        });
        if ("requests" in outcome) return outcome;
        result = outcome.result;
        return null;
      });
      if (result) return result;
      if (!needed) continue;

      const responses = [];
      for (const [key, request] of Object.entries(needed.requests)) {
        responses.push([key, await askPerson(request, server, tool.name, ctx)] as const);
      }
      answered.push({ ...needed, responses: Object.fromEntries(responses) });
    }
    throw new Error(`${server.label} asked for input more than ${MAX_ROUNDS} times in one call, and was given up on.`);
  } finally {
    exchange?.close();
  }
}

/** An old server's call ends when the run pauses. A new one's is made to be sent again. */
async function confirmRestart(server: Server, tool: string, ctx: Context): Promise<void> {
  if ((await server.session()).client.getProtocolEra() === "modern") return;
  const prompt = `${server.label} cannot go on with ${tool} after a pause. Call it again? What it did before it asked may happen twice.`;
  if (await ctx.ask("mcp_input", { prompt, schema: z.boolean(), data: { server: server.spec.name, tool } })) return;
  throw new Error(
    "The call was cut off when it asked for input, and was not made again. It may have partly taken effect.",
  );
}

async function callFromStart(exchange: Exchange, answered: readonly Answered[]): Promise<Outcome> {
  const unused = [...answered];
  let outcome = await exchange.next();
  while ("requests" in outcome) {
    // As a record has it: plain JSON.
    const requests = JSON.parse(JSON.stringify(outcome.requests));
    const index = unused.findIndex((earlier) => isDeepStrictEqual(earlier.requests, requests));
    if (index < 0) break;
    const [{ responses }] = unused.splice(index, 1) as [Answered];
    outcome = await exchange.next({ responses, state: outcome.state });
  }
  return outcome;
}

/** An old server can fail a call with pages for the user to visit first. The model needs those to pass on. */
function withLinks(error: unknown): unknown {
  if (!(error instanceof UrlElicitationRequiredError)) return error;
  const pages = error.elicitations.map(({ message, url }) => `${url} (${message})`);
  return new Error(`The user must first visit ${pages.join(" and ")}.`);
}
