// The MCP protocol's side of the tools: listing them, calling them, and turning errors into results.

import { quote } from "@loopwright/base";
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  ProtocolError,
  ProtocolErrorCode,
  Server,
} from "@modelcontextprotocol/server";
import { publicError } from "../errors.ts";
import { checkDepth } from "../http/body.ts";
import type { McpTool } from "./tools.ts";

/** The SDK's limit on the rounds of questions in one call is 8, which a workflow that asks in a loop would pass. */
const MAX_ROUNDS = 1000;
/** A client that hears nothing for a while takes the call for dead, and cancels it. */
const PROGRESS_MS = 3000;

export function createServer(tools: readonly McpTool[], report: (error: unknown) => void): Server {
  const server = new Server(
    { name: "loopwright", version: "1" },
    { capabilities: { tools: {} }, inputRequired: { maxRounds: MAX_ROUNDS } },
  );
  server.setRequestHandler("tools/list", () => ({ tools: tools.map(({ definition }) => definition) }));

  server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
    const tool = tools.find(({ definition }) => definition.name === params.name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${quote(params.name)}.`);

    // From revision 2026-07-28 on, a client states its capabilities with each request.
    const stated = Object(mcpReq.envelope)[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities | undefined;
    const { elicitation } = stated ?? server.getClientCapabilities() ?? {};
    const progressToken = mcpReq._meta?.progressToken;
    let progress = 0;
    let latest = "running";
    function onProgress(message = latest): void {
      latest = message;
      if (progressToken === undefined) return;
      const notice = { method: "notifications/progress", params: { progressToken, progress: ++progress, message } };
      // It fails only when the client has gone.
      mcpReq.notify(notice).catch(() => {});
    }

    const ticking = setInterval(onProgress, PROGRESS_MS);
    try {
      checkDepth(params.arguments);
      return await tool.call(params.arguments ?? {}, {
        signal: mcpReq.signal,
        canAsk: elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined),
        askedRunId: mcpReq.requestState<string>(),
        responses: mcpReq.inputResponses ?? {},
        onProgress,
      });
    } catch (error) {
      report(error);
      return { isError: true, content: [{ type: "text", text: JSON.stringify({ error: publicError(error) }) }] };
    } finally {
      clearInterval(ticking);
    }
  });
  return server;
}
