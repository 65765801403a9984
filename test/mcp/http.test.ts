import { connectMcp } from "loopwright/mcp";
import { expect, onTestFinished, test } from "vitest";
import { newOverHttp } from "./setup.ts";

/** A `fetch` whose first requests get these answers. */
function busyAtFirst(...answers: ResponseInit[]): typeof fetch {
  return async (url, init) => (answers.length > 0 ? new Response("Busy", answers.shift()) : fetch(url, init));
}

test("a server that says when to come back is waited for, through the given fetch", async () => {
  const { url } = await newOverHttp();
  const fetch = busyAtFirst(...[503, 429].map((status) => ({ status, headers: { "retry-after": "0" } })));
  const { capabilities, close } = await connectMcp({ mcpServers: { s: { url } } }, { fetch });
  onTestFinished(close);
  expect(capabilities[0].tools.length).toBeGreaterThan(0);
});

test.each([{}, { "retry-after": "3600" }])("a 503 with the headers %j is an error", async (headers) => {
  const { url } = await newOverHttp();
  const fetch = busyAtFirst({ status: 503, headers });
  await expect(connectMcp({ mcpServers: { s: { url } } }, { fetch })).rejects.toThrow(/503/);
});
