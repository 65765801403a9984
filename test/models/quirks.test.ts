// What single providers do in silence, unless they are asked in the right way.
import { model } from "loopwright/nodes";
import { expect, test, vi } from "vitest";
import { chunk, fails, frames, hello, lookup, serve, stream, warnings, wired } from "./setup.ts";

const showing = (part) => ({ messages: [{ role: "user", content: [part] }] });
async function bodyFor(name, request) {
  const { ask, sent } = wired([], { apiKey: "key" }, name);
  await ask(request);
  return sent[0].body;
}

test("Gemini gets a PDF in the part for an image", async () => {
  const url = "data:application/pdf;base64,JVBERi0=";
  const { messages } = await bodyFor(
    "gemini/m",
    showing({ type: "file", file: { filename: "a.pdf", file_data: url } }),
  );
  expect(messages[0].content).toEqual([{ type: "image_url", image_url: { url } }]);
});

test("OpenRouter is told not to cut a prompt, unless the user says otherwise", async () => {
  const pluginsWith = async (...plugins) =>
    (await bodyFor("openrouter/m", { ...hello, settings: { extra: { plugins } } })).plugins;
  expect(await pluginsWith({ id: "web" })).toEqual([{ id: "web" }, { id: "context-compression", enabled: false }]);
  expect(await pluginsWith({ id: "context-compression" })).toEqual([{ id: "context-compression" }]);
});

test("DeepSeek's user is told that a temperature needs thinking turned off", async () => {
  const printed = warnings();
  const about = () => printed().filter((line) => line.includes("temperature"));
  await bodyFor("deepseek/m", { ...hello, settings: { temperature: 0, extra: { thinking: { type: "disabled" } } } });
  expect(about()).toEqual([]);
  await bodyFor("deepseek/m", { ...hello, settings: { temperature: 0 } });
  expect(about()).toHaveLength(1);
});

test("Ollama gets the model's own sampling settings, also when it is reached by a URL", async () => {
  const server = await serve(() => "Hi", { provider: "ollama" });
  const sampling = () => server.requests.splice(0).map(({ body }) => [body.temperature, body.top_p]);
  await server.model(hello);
  await server.model({ ...hello, settings: { temperature: 0 } });
  expect(sampling().flat()).toEqual([0.6, 0.9, 0, 0.9]);
  const byUrl = model(server.modelName);
  for (const _ of [1, 2]) await byUrl(hello);
  expect(sampling().flat()).toEqual([undefined, undefined, 0.6, 0.9, 0.6, 0.9]);
});

test("a GIF for Ollama is refused as a GIF", async () => {
  const gif = { type: "image_url", image_url: { url: "data:image/gif;base64,R0lGODlh" } };
  await expect(bodyFor("ollama/m", showing(gif))).rejects.toThrow("cannot take a GIF");
});

test("llama.cpp's answer is refused if its template dropped the tools", async () => {
  const headers = { server: "llama.cpp", "content-type": "text/event-stream" };
  const fetch = async (url) =>
    url.endsWith("/props")
      ? Response.json({ chat_template_caps: { supports_tools: false } })
      : new Response(frames([chunk({ content: "I cannot." }, "stop")]), { headers });
  const ask = model("http://llama.test#m", { fetch });
  expect((await ask(hello)).finish).toBe("stop");
  await expect(ask({ ...hello, tools: [lookup] })).rejects.toThrow("no place for tools");
});

test("x-should-retry decides before the status, and an error keeps the request's id", async () => {
  const { ask } = wired([
    fails(400, {}, { "x-should-retry": "true" }),
    fails(500, {}, { "x-should-retry": "false", "x-request-id": "req_1" }),
  ]);
  await expect(ask(hello)).rejects.toMatchObject({
    requestId: "req_1",
    message: expect.stringContaining("req_1"),
    usage: { requests: 2 },
  });
});

test("a response that failed because of the request is not asked for again", async () => {
  const response = { status: "failed", error: { code: "invalid_image", message: "Damaged" } };
  const { ask } = wired([stream({ type: "response.failed", response })], { api: "responses" });
  await expect(ask(hello)).rejects.toMatchObject({ reason: "rejected", usage: { requests: 1 } });
});

test("Node's own timeout, and a proxy that it ignores, are not blamed on the server", async () => {
  const failing = (cause) => wired([new TypeError("fetch failed", { cause })], { maxRetries: 0 }).ask(hello);
  const timeout = Object.assign(new Error("Headers Timeout Error"), { code: "UND_ERR_HEADERS_TIMEOUT" });
  await expect(failing(timeout)).rejects.toThrow(/nothing came for 5 minutes.*longer timeouts\.$/);
  vi.stubEnv("HTTPS_PROXY", "http://proxy.test");
  vi.stubEnv("NODE_USE_ENV_PROXY", undefined);
  await expect(failing(new Error("Connect Timeout Error"))).rejects.toThrow("NODE_USE_ENV_PROXY=1");
});
