import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { realpathSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { connectMcp } from "loopwright/mcp";
import { onTestFinished } from "vitest";
import { newServer, newWorld } from "./servers/new.mjs";

export { calling, folder, isRunning, use } from "../capabilities/setup.ts";

const here = import.meta.dirname;
export const installed = (name) => realpathSync(join(here, `../../node_modules/@modelcontextprotocol/${name}/dist`));
export const node = (...args) => ({ command: process.execPath, args });
export const newOverStdio = () => node(join(here, "servers/new.mjs"));
export const oldServer = (settings) => node(join(here, "servers/old.mjs"), JSON.stringify(settings));

/** The old server, with these of its tools, all marked read-only. */
export const oldWith = (names, settings = {}) =>
  oldServer({ pages: [names.map((name) => ({ name, annotations: { readOnlyHint: true } }))], ...settings });

/** Connects for the length of a test. */
export async function connect(mcpServers) {
  const mcp = await connectMcp({ mcpServers });
  onTestFinished(mcp.close);
  return mcp;
}

/** Serves on a free loopback port for the length of a test. */
export async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections());
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}/mcp`, stop };
}

export async function newOverHttp() {
  const world = newWorld();
  const headers = [];
  const handler = createMcpHandler(() => newServer(world), { legacy: "reject" });
  const serve = (request) => {
    headers.push(request.headers);
    return handler.fetch(request);
  };
  return { ...(await listen(getRequestListener(serve, { overrideGlobalObjects: false }))), world, headers };
}

/** server-everything on its own SDK's HTTP transports. Its own command would listen on every interface. */
export async function everythingOverHttp(type) {
  const entry = join(installed("server-everything"), "server/index.js");
  const sdk = (file) => createRequire(entry)(`@modelcontextprotocol/sdk/server/${file}.js`);
  const { createServer: createEverything } = await import(entry);
  const sessions = new Map();

  async function attach(transport) {
    const { server, cleanup } = createEverything();
    onTestFinished(() => cleanup(transport.sessionId));
    await server.connect(transport);
    return transport;
  }
  async function streamable(request, response) {
    const id = request.headers["mcp-session-id"];
    if (id && !sessions.has(id)) return response.writeHead(404).end();
    const transport =
      sessions.get(id) ??
      (await attach(
        new (sdk("streamableHttp").StreamableHTTPServerTransport)({
          sessionIdGenerator: randomUUID,
          onsessioninitialized: (fresh) => sessions.set(fresh, transport),
          onsessionclosed: (ended) => sessions.delete(ended),
        }),
      ));
    return transport.handleRequest(request, response);
  }
  async function sse(request, response) {
    if (request.method === "POST") return sessions.get("only").handlePostMessage(request, response);
    return attach(sessions.set("only", new (sdk("sse").SSEServerTransport)("/messages", response)).get("only"));
  }
  return { ...(await listen(type === "sse" ? sse : streamable)), sessions };
}
