// The page on loopback that the browser is sent back to after a sign-in.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

/** Port 0 is any free port. */
export async function openCallback(port: number) {
  const state = randomUUID();
  const server = createServer((request, response) => {
    const query = new URLSearchParams(request.url?.replace(/^[^?]*/, ""));
    // Any web page can send a request here. One without our `state` neither signs in nor ends the wait.
    const isOurs = query.get("state") === state;
    response.writeHead(isOurs ? 200 : 400, { "content-type": "text/plain", connection: "close" });
    if (!isOurs) return void response.end("This is not the sign-in that Loopwright is waiting for.");
    response.once("close", () => server.emit("callback", query));
    response.end("You can close this page and go back to Loopwright.");
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/callback`,
    state,
    /** The query of the next request that has our `state`. */
    next: async (signal: AbortSignal): Promise<URLSearchParams> => (await once(server, "callback", { signal }))[0],
    close: () => server.close().closeAllConnections(),
  };
}
