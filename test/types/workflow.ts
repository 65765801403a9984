// Compiled, never run. Each @ts-expect-error is a mistake that must not compile.
import { each, type Node, parallel, type Workflow, workflow } from "loopwright";
import { structured, text } from "loopwright/nodes";
import { z } from "zod";
import { type State, write } from "./write-node.ts";

const Review = z.object({ approved: z.boolean(), feedback: z.string() });
const state = z.object({
  topic: z.string(),
  outline: z.array(z.string()).default([]),
  draft: z.string().default(""),
  review: Review.optional(),
});

const blog = workflow({
  name: "blog",
  state: z.object({
    topic: z.string(),
    outline: z.array(z.string()).default([]),
    draft: z.string().default(""),
    review: Review.optional(),
  }),
  start: "plan",
  nodes: {
    plan: structured({ schema: z.array(z.string()), prompt: (s) => `Outline a post on ${s.topic}`, into: "outline" }),
    write: text({ prompt: (s) => `Write it: ${s.outline.join("; ")}\n${s.review?.feedback ?? ""}`, into: "draft" }),
    review: structured({ schema: Review, prompt: (s) => `Review this:\n${s.draft}`, into: "review" }),
  },
  edges: {
    plan: "write",
    write: "review",
    review: (s) => (s.review?.approved ? "end" : "write"),
  },
});

const result = await blog.run({ topic: "tide pools" });
result.state.draft satisfies string;
if (result.status === "paused") result.questions[0]?.id satisfies string | undefined;
(await blog.step("plan", result.state)).next satisfies "plan" | "write" | "review" | "end";
blog satisfies Workflow;
// @ts-expect-error a required key of the input is missing
blog.run({});
// @ts-expect-error no such node
blog.step("pln", { topic: "" });

const withDeps = workflow({
  name: "deps",
  state,
  deps: z.object({ search: z.custom<(query: string) => Promise<string[]>>() }),
  start: "find",
  nodes: {
    find: async (s, ctx) => ({ outline: await ctx.deps.search(s.topic) }),
    write,
    more: text({ prompt: async (s, ctx) => (await ctx.deps.search(s.topic)).join(), into: "draft" }),
    add: (s) => ({ outline: [...s.outline, "more"] }),
    recipe: () => (draft) => draft.outline.push("more"),
    whole: (s) => s,
    nothing: async (_s, ctx) => {
      (await ctx.ask("ok", { prompt: "Go on?", schema: z.boolean() })) satisfies boolean;
      (await ctx.record("n", () => 1)) satisfies number;
    },
    fan: parallel({
      inline: (s) => ({ draft: s.topic }),
      model: text({ prompt: (s) => s.topic, into: "draft" }),
      items: each({
        items: (s) => s.outline,
        run: async (heading, _s, ctx) => (await ctx.deps.search(heading)).join(),
        into: "outline",
      }),
      nested: blog.node({
        input: (s) => ({ topic: s.topic }),
        into: (draft, post) => {
          draft.outline = post.outline;
        },
      }),
    }),
  },
  edges: {
    find: async (s) => (s.outline.length > 0 ? "write" : "end"),
    write: { to: ["more", "end"], pick: (s) => (s.draft ? "more" : "end") },
    more: "add",
    add: "recipe",
    recipe: "whole",
    whole: "nothing",
    nothing: "fan",
    fan: "end",
  },
  policies: { find: { maxAttempts: 3, onError: "write" } },
  merge: { draft: (base, values) => base + values.join() },
});
withDeps satisfies Workflow;
withDeps.run({ topic: "" }, { deps: { search: async () => [], model: "ollama/qwen3:8b" } });
// @ts-expect-error a dep of the wrong type
withDeps.run({ topic: "" }, { deps: { search: 1 } });

workflow({
  name: "json",
  state: z.object({ data: z.json(), pair: z.tuple([z.string(), z.number()]), post: state.optional() }),
  start: "a",
  nodes: {
    a: (s) => ({ data: [s.data, s.pair[1] + 1] }),
    b: blog.node({ input: (s) => ({ topic: s.pair[0] }), into: "post" }),
    // @ts-expect-error that key cannot hold the nested state
    c: blog.node({ input: () => ({ topic: "" }), into: "pair" }),
  },
  edges: { a: "b", b: "c", c: "end" },
});

const base = { name: "mistakes", state, start: "a" } as const;
const a: Node<State> = () => {};

// @ts-expect-error a misspelt target
workflow({ ...base, nodes: { a }, edges: { a: "edn" } });
// @ts-expect-error a misspelt target from a function
workflow({ ...base, nodes: { a }, edges: { a: (s) => (s.draft ? "end" : "b") } });
// @ts-expect-error a misspelt declared target
workflow({ ...base, nodes: { a }, edges: { a: { to: ["edn"], pick: () => "end" } } });
// @ts-expect-error a node with no edge
workflow({ ...base, nodes: { a, b: a }, edges: { a: "b" } });
// @ts-expect-error a misspelt start
workflow({ ...base, start: "b", nodes: { a }, edges: { a: "end" } });
// @ts-expect-error a misspelt fallback
workflow({ ...base, nodes: { a }, edges: { a: "end" }, policies: { a: { onError: "b" } } });

workflow({
  ...base,
  nodes: {
    // @ts-expect-error an `into` of the wrong type
    a: structured({ schema: Review, prompt: "", into: "draft" }),
    // @ts-expect-error a read of an unknown key
    b: (s) => ({ draft: s.title }),
    // @ts-expect-error a read of an unknown key in a prompt
    c: text({ prompt: (s) => s.title, into: "draft" }),
    d: (s) => {
      // @ts-expect-error a write to the state
      s.draft = "";
      // @ts-expect-error a write deep in the state
      s.outline.push("");
    },
    // @ts-expect-error an update of the wrong type
    e: () => ({ draft: 1 }),
    // @ts-expect-error an update with a misspelt key
    f: () => ({ drat: "" }),
    // @ts-expect-error results that the list cannot hold
    g: each({ items: (s) => s.outline, run: (heading) => heading.length, into: "outline" }),
  },
  edges: { a: "b", b: "c", c: "d", d: "e", e: "f", f: "g", g: "end" },
});

const Status = z.enum(["open", "closed"]);
workflow({
  name: "literals",
  state: z.object({ status: Status, log: z.array(z.object({ status: Status })), all: z.array(Status) }),
  start: "a",
  nodes: {
    a: (s) => ({ status: "closed", log: [...s.log, { status: "open" }] }),
    b: async (_s) => ({ status: "closed" }),
    c: () => ({ status: "closed" }),
    d: async () => ({ status: "closed" }),
    e: parallel({ p: (_s) => ({ status: "closed" }), q: () => ({ log: [{ status: "open" }] }) }),
    f: each({ items: (s) => s.log, run: async (item) => (item ? "open" : "closed"), into: "all" }),
  },
  edges: { a: (_s) => "b", b: () => "c", c: "d", d: "e", e: "f", f: "end" },
});
