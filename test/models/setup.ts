import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { workflow } from "loopwright";
import { model, providers } from "loopwright/nodes";
import { mockServer } from "loopwright/testing";
import { afterEach, beforeEach, onTestFinished, vi } from "vitest";
import { z } from "zod";

// A developer's own keys must not reach these tests.
beforeEach(() => {
  vi.stubEnv("LOOPWRIGHT_PROVIDERS", undefined);
  vi.stubEnv("OPENAI_BASE_URL", undefined);
  for (const name of ["LOOPWRIGHT_MODEL", "LOOPWRIGHT_API_KEY", ...providers().flatMap(({ keyEnv }) => keyEnv ?? [])]) {
    vi.stubEnv(name, undefined);
  }
});
afterEach(() => vi.unstubAllEnvs());

export const hello = { messages: [{ role: "user", content: "Hello" }] };
export const lookup = {
  name: "lookup",
  description: "Finds a word",
  parameters: { type: "object", properties: { word: { type: "string" } } },
};

export async function serve(answers, options = {}) {
  const server = await mockServer(answers, options);
  onTestFinished(() => server.close());
  return server;
}

export const chunk = (delta, finish_reason = null) => ({ choices: [{ index: 0, delta, finish_reason }] });
export const frames = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
export const sse = (body) => new Response(body, { headers: { "content-type": "text/event-stream" } });
export const stream = (...events) => sse(frames(events));
export const says = (content) => stream(chunk({ content }, "stop"));
export const fails = (status, body, headers = {}) => Response.json(body, { status, headers });

/** A stream that sends these events and then nothing, without ending. */
export function stalls(...events) {
  return sse(new ReadableStream({ start: (out) => out.enqueue(new TextEncoder().encode(frames(events))) }));
}

/** A model whose fetch gives these responses in order, and then "ok". Nothing leaves the process. */
export function wired(responses, options = {}, name = "http://model.test#m") {
  const sent = [];
  const fetch = async (url, init) => {
    // Questions about the model are not among the responses.
    if (init.method === "GET" || url.includes("/api/show")) return fails(404, {});
    const turn = sent.push({
      url,
      headers: Object.fromEntries(init.headers),
      body: JSON.parse(init.body),
      signal: init.signal,
    });
    const next = responses[turn - 1] ?? says("ok");
    if (next instanceof Error) throw next;
    return next;
  };
  return { sent, ask: model(name, { retryDelayMs: 0, fetch, ...options }) };
}

export function providersFile(content) {
  const folder = mkdtempSync(join(tmpdir(), "providers-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "providers.json");
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  vi.stubEnv("LOOPWRIGHT_PROVIDERS", path);
}

/** A folder that is removed after the test. */
export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), "models-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A workflow of one node, whose state takes any key. */
export const oneNode = (only, more = {}) =>
  workflow({ name: "one", state: z.looseObject({}), start: "only", nodes: { only }, edges: { only: "end" }, ...more });

/** Catches what is printed with console.warn. */
export function warnings() {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  return () => warn.mock.calls.map(([message]) => message);
}
