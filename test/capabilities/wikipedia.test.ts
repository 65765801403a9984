import { wikipedia } from "loopwright/nodes";
import { expect, test, vi } from "vitest";
import { use } from "./setup.ts";

const answering = (body, init) => vi.fn(async () => Response.json(body, init));
const pages = (...list) => answering({ batchcomplete: true, query: { pages: list } });
const article = (title, more) => ({ title, fullurl: `https://de.wikipedia.org/wiki/${title}`, ...more });

test("a search gives articles in rank order, and sends the query as text", async () => {
  const fetch = pages(article("B", { index: 2, extract: "Second." }), article("A", { index: 1, extract: "First." }));
  const wiki = wikipedia({ fetch, language: "de", userAgent: "Demo/1" });
  const { result } = await use(wiki, "wikipedia_search", { query: "R&D #1&action=edit" });
  expect(result).toEqual([
    { title: "A", url: "https://de.wikipedia.org/wiki/A", summary: "First." },
    { title: "B", url: "https://de.wikipedia.org/wiki/B", summary: "Second." },
  ]);
  const [address, { headers }] = fetch.mock.calls[0];
  const url = new URL(address);
  expect(url.origin).toBe("https://de.wikipedia.org");
  expect(url.searchParams.get("gsrsearch")).toBe("R&D #1&action=edit");
  expect(url.searchParams.getAll("action")).toEqual(["query"]);
  expect(headers).toEqual({ "User-Agent": "Demo/1" });
});

test("a long article comes in parts", async () => {
  const wiki = wikipedia({ fetch: pages(article("A", { extract: `${"x".repeat(15_000)}the end` })) });
  expect((await use(wiki, "wikipedia_read", { title: "A" })).result).toMatch(/x\n\[.*offset 15000\.\]$/);
  expect((await use(wiki, "wikipedia_read", { title: "A", offset: 15_000 })).result).toBe(
    "A\nhttps://de.wikipedia.org/wiki/A\n\nthe end",
  );
});

test("finding nothing says what to try", async () => {
  const empty = wikipedia({ fetch: answering({ batchcomplete: true }) });
  expect((await use(empty, "wikipedia_search", { query: "zzz" })).result).toMatch(/No article matches "zzz"/);
  const missing = wikipedia({ fetch: pages({ title: "Zzz", missing: true }) });
  expect((await use(missing, "wikipedia_read", { title: "Zzz" })).error).toMatch(/Use wikipedia_search/);
});

test.each([
  [answering({}, { status: 429 }), /HTTP 429/],
  [answering({ error: { code: "busy", info: "Search is too busy." } }), /Search is too busy/],
  [answering({ message: "A proxy's own JSON" }), /not its API's JSON/],
  [async () => new Response("<html>Sign in</html>"), /not its API's JSON/],
  [() => Promise.reject(new TypeError("fetch failed", { cause: new Error("no route") })), /reached: no route/],
])("a failure is never read as no results: %#", async (fetch, cause) => {
  expect((await use(wikipedia({ fetch }), "wikipedia_search", { query: "a" })).error).toMatch(cause);
});

test("a timeout aborts the request", async () => {
  const fetch = vi.fn(() => new Promise(() => {}));
  expect((await use(wikipedia({ fetch, timeoutMs: 20 }), "wikipedia_read", { title: "A" })).error).toMatch(/timed out/);
  expect(fetch.mock.calls[0][1].signal.aborted).toBe(true);
});

test("a language cannot name another host", () => {
  expect(() => wikipedia({ language: "example.invalid/" })).toThrow(/"language" must be the code of a Wikipedia/);
});
