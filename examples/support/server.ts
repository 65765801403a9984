// The chat's routes and its page, on one Hono server.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { getRequestListener } from "@hono/node-server";
import { build } from "esbuild";
import { Hono } from "hono";
import type { Store } from "loopwright";
import type { Agent, Model } from "loopwright/nodes";
import { handler } from "loopwright/serve";
import { startWorker } from "loopwright/worker";

const here = (file: string) => fileURLToPath(new URL(file, import.meta.url));

interface Options {
  support: Agent;
  store: Store;
  model: Model | string;
  port: number;
}

export async function startSupport({ support, store, model, port }: Options) {
  const deps = { model };
  const chat = handler(support, {
    store,
    deps,
    basePath: "/api/chat",
    // Everyone is the same customer here. A real shop reads its session cookie.
    user: () => "demo",
    // The customer confirms their own refund. Without this, the turn would wait for someone at the shop.
    answers: ["approve"],
  });
  // It finishes the replies that were under way when the server last stopped.
  const worker = await startWorker({ workflows: [support], store, deps });

  const html = await readFile(here("index.html"), "utf8");
  const bundle = await build({
    entryPoints: [here("page.tsx")],
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  const app = new Hono()
    .all("/api/chat/*", (c) => chat(c.req.raw))
    .get("/", (c) => c.html(html))
    .get("/page.js", (c) => c.body(bundle.outputFiles[0]?.text ?? "", 200, { "content-type": "text/javascript" }));

  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      await Promise.all([chat.close(), worker.stop()]);
      server.close();
      server.closeAllConnections();
    },
  };
}
