import { transformSync } from "esbuild";
import fc from "fast-check";
import { createJiti } from "jiti";
import { toMermaid } from "loopwright/viz";
import { describe, expect, test } from "vitest";
import { parse } from "./flowchart.ts";

/** The arrows that leave a node whose router has this source, as "target: label". */
async function routes(source: string, to?: string[]) {
  const graph = {
    name: "routes",
    start: "from",
    nodes: ["from", "a", "b", "c"].map((name) => ({ name, kind: "node" })),
    edges: [{ from: "from", kind: "computed", source, to }],
  };
  const { arrows } = await parse(toMermaid({ graph }));
  return arrows.slice(1).map((arrow) => arrow.replace("from -> ", ""));
}

test.each([
  [`s => "a"`, ["a"]],
  ["(s) => s.ok ? `a` : 'end'", ["a: ok", "end: otherwise"]],
  [`(s) => s.n > 8 ? "a" : s.n > 5 ? "b" : "c"`, ["a: n > 8", "b: n > 5", "c: otherwise"]],
  [`(s) => s.x ? (s.y ? "a" : "b") : "c"`, ["a: x and y", "b: x and not y", "c: otherwise"]],
  [`({ ok }) => { if (ok) { return "a" } else { return "b" } }`, ["a: ok", "b: otherwise"]],
  [`function (s) { if (s.x) return "a"; if (s.y) return "a"; return "b" }`, ["a: x, or y", "b: otherwise"]],
  [`async pick(s) { return (await ready(s)) ? "a" : "b" }`, ["a: await ready(s)", "b: otherwise"]],
  [`"odd name"(s) { return "a" }`, ["a"]],
  [`#pick(s) { return this.#on ? "a" : "b" }`, ["a: this.#on", "b: otherwise"]],
  [
    `(s) => { switch (s.kind) { case "b": case "c": return "a"; case 1: break; default: return "end" } return "b" }`,
    [`a: kind is "b" or "c"`, "end: otherwise", "b: otherwise"],
  ],
  [`(s) => { switch (true) { case s.n > 1: return "a" } return "b" }`, ["a: n > 1", "b: otherwise"]],
  [`(s) => { for (const x of s.list) if (x.bad) return "a"; return "b" }`, ["a: x.bad", "b: otherwise"]],
  [`(s) => { try { check(s); return "a" } catch { return "b" } }`, ["a", "b: if it throws"]],
  [`s=>(s.x||s.y)&&s.z?"a":"b"`, ["a: (x or y) and z", "b: otherwise"]],
  [`(s) => (s.ok && "a") || "b"`, ["a: ok", "b: otherwise"]],
  [`(s) => s.list.some((s) => s.bad) ? "a" : "b"`, ["a: list.some((s) => s.bad)", "b: otherwise"]],
])("%s is drawn with its conditions", async (source, expected) => {
  expect(await routes(source)).toEqual(expected);
});

test.each([
  ["a comparison", `(s) => s.kind === "b" ? "a" : "end"`, ["a", "end"]],
  ["a comment", `(s) => { /* return "b" */ return "a" }`, ["a"]],
  ["a nested function", `(s) => { const f = () => "b"; function g() { return "c" } return "a" }`, ["a"]],
  ["code after a return", `(s) => { if (s.x) return "a"; else throw 1; return "b" }`, ["a"]],
  ["a test that is never true", `(s) => { if (!1) return "b"; return true ? "a" : "c" }`, ["a"]],
  ["code after an endless loop", `(s) => { for (;;) if (poll()) return "a"; return "b" }`, ["a"]],
  ["a return that finally replaces", `(s) => { try { return "b" } finally { return "a" } }`, ["a"]],
  ["an argument", `(s) => choose("a", "b")`, ["?"]],
  ["a template with a hole", `(s) => \`a$\{s.n}\``, ["?"]],
  ["a name that is no node", `(s) => s.x ? "a" : "typo"`, ["a", "?"]],
])("%s makes no route", async (_, source, expected) => {
  expect((await routes(source)).map((route) => route.split(":")[0])).toEqual(expected);
});

test("what the source does not tell is one arrow to a question mark", async () => {
  expect(await routes(`(s) => s.done ? "end" : s.x ? s.next : s.other`)).toEqual(["end: done", "?: x, or otherwise"]);
  expect(await routes(String(Math.max.bind(null)))).toEqual(["?"]);
});

test("declared targets are all drawn, and only they, with the conditions that the source gives", async () => {
  expect(await routes(`(s) => s.done ? "end" : s.x ? "c" : s.next`, ["a", "b", "end"])).toEqual([
    "a",
    "b",
    "end: done",
  ]);
});

describe("a compiled router", () => {
  const source = `
    import { isDone, limits } from "./rules.ts";
    export async function pick(state: { rounds: number; review?: { approved: boolean } }) {
      if (state.review?.approved) return "a" as const;
      if (isDone(state.rounds, limits.rounds)) return "end";
      return "b";
    }`;
  const router = (code: string) => code.slice(code.indexOf("async function"), code.lastIndexOf("}") + 1);

  test("reads the same after jiti", async () => {
    const code = createJiti(import.meta.url, { fsCache: false }).transform({ source, ts: true, filename: "flow.ts" });
    expect(await routes(router(code))).toEqual([
      "a: review.approved",
      "end: isDone(rounds, limits.rounds)",
      "b: otherwise",
    ]);
  });

  test("reads the same after vitest", async () => {
    const pick = (s) => (toMermaid(s.flow) ? "a" : "b");
    expect(await routes(String(pick))).toEqual(["a: toMermaid(flow)", "b: otherwise"]);
  });

  test("keeps its routes after a minifier", async () => {
    const { code } = transformSync(source, { loader: "ts", minify: true });
    expect(await routes(router(code))).toEqual([
      "a: review.approved",
      expect.stringMatching(/^end: \w+\(rounds,\w+\.rounds\)$/),
      "b: otherwise",
    ]);
  });
});

test("a router of over 100,000 characters is not read", async () => {
  const padded = (length) => routes(`s => ${'"a"'.padStart(length - 5)}`);
  expect([await padded(100_000), await padded(100_001)]).toEqual([["a"], [expect.stringMatching(/^\?/)]]);
});

test("random routers are drawn to exactly the targets that running them reaches", () => {
  const leaf = fc.constantFrom(`return "a";`, `return "b";`, `return "c";`, `return "end";`, "throw 0;", ";");
  const { code } = fc.letrec((tie) => ({
    code: fc.oneof(
      { maxDepth: 3 },
      leaf,
      fc.tuple(tie("code"), tie("code")).map(([yes, no]) => `if (coin()) {${yes}} else {${no}}`),
      fc.tuple(tie("code"), tie("code")).map(([first, then]) => first + then),
      fc.tuple(tie("code"), tie("code")).map(([one, rest]) => `switch (coin()) { case 1: ${one} default: ${rest} }`),
      tie("code").map((body) => `switch (coin()) { case 0: ${body} break; }`),
    ),
  }));
  const names = ["a", "b", "c"];
  fc.assert(
    fc.property(code, (body) => {
      const router = new Function("coin", body);
      const reached = new Set();
      for (let tosses = 0; tosses < 2 ** (body.split("coin").length - 1); tosses++) {
        let toss = 0;
        try {
          reached.add(router(() => (tosses >> toss++) & 1));
        } catch {}
      }
      const edges = [{ from: "a", kind: "computed", source: String(router) }];
      const text = toMermaid({ graph: { start: "a", nodes: names.map((name) => ({ name, kind: "node" })), edges } });
      const drawn = [...text.matchAll(/n2 -+>.* n([2-5])$/gm)].map(([, id]) => names[id - 2] ?? "end");
      expect(drawn.sort()).toEqual([...reached].filter(Boolean).sort());
    }),
    { seed: 7, numRuns: 400 },
  );
});
