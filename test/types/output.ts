// Checked by tsc and never run. Each expected error is a mistake that must not compile.
import { each, type Node, workflow } from "loopwright";
import { generate, structured, text } from "loopwright/nodes";
import { z } from "zod";

const Review = z.object({ approved: z.boolean(), feedback: z.string() });
const State = z.object({
  topic: z.string(),
  outline: z.array(z.string()).default([]),
  draft: z.string().default(""),
  mood: z.enum(["glad", "sad"]).optional(),
  review: Review.optional(),
});
type State = z.infer<typeof State>;
const Deps = z.object({ site: z.string() });

export const inferred = workflow({
  name: "inferred",
  state: State,
  deps: Deps,
  start: "plan",
  nodes: {
    plan: structured({ schema: z.array(z.string()), prompt: (s) => s.topic, into: "outline" }),
    write: text({ prompt: async (s, ctx) => `${s.outline.join()} ${ctx.deps.site.length}`, into: "draft" }),
    feel: structured({ schema: z.enum(["glad", "sad"]), prompt: [{ role: "user", content: "Hi" }], into: "mood" }),
    count: structured({ schema: z.int().transform(String), prompt: "Count", into: "draft" }),
    review: structured({
      schema: Review,
      system: (s) => s.review?.feedback,
      prompt: (s) => [{ role: "user", content: s.draft }],
      check: (review, s, ctx) => (review.feedback.includes(s.topic) ? undefined : ctx.deps.site),
      into: (draft, review) => draft.outline.push(review.feedback),
    }),
  },
  edges: { plan: "write", write: "feel", feel: "count", count: "review", review: "end" },
});

export const mistaken = workflow({
  name: "mistaken",
  state: State,
  deps: Deps,
  start: "a",
  nodes: {
    // @ts-expect-error a review is not a string
    a: structured({ schema: Review, prompt: "Go", into: "draft" }),
    // @ts-expect-error there is no such key
    b: structured({ schema: Review, prompt: "Go", into: "reveiw" }),
    // @ts-expect-error text is not a list
    c: text({ prompt: "Go", into: "outline" }),
    // @ts-expect-error any text is not one of two moods
    d: text({ prompt: "Go", into: "mood" }),
    // @ts-expect-error there is no such key to read
    e: text({ prompt: (s) => s.title, into: "draft" }),
    // @ts-expect-error the state is read-only
    f: text({ prompt: (s) => String(s.outline.push("x")), into: "draft" }),
    // @ts-expect-error there is no such dependency
    g: text({ prompt: (_, ctx) => ctx.deps.host, into: "draft" }),
    // @ts-expect-error a check complains in words
    h: structured({ schema: Review, prompt: "Go", check: (review) => review.approved, into: "review" }),
    // @ts-expect-error the recipe gets the schema's output
    i: structured({ schema: Review, prompt: "Go", into: (draft, review) => draft.outline.push(review) }),
    // @ts-expect-error part of a review is not a review
    j: structured({ schema: Review.partial(), prompt: "Go", into: "review" }),
  },
  edges: { a: "b", b: "c", c: "d", d: "e", e: "f", f: "g", g: "h", h: "i", i: "j", j: "end" },
});

export const apart: Node<State> = structured({ schema: Review, prompt: (s) => s.draft, into: "review" });
export const withDeps: Node<State, { site: string }> = text({ prompt: (_, ctx) => ctx.deps.site, into: "draft" });
// @ts-expect-error a review is not a list
export const wrongApart: Node<State> = structured({ schema: Review, prompt: "Go", into: "outline" });

export const byHand: Node<State, { site: string }> = async (s, ctx) => {
  const { output: review } = await generate({ schema: Review, prompt: s.draft, check: (r) => r.feedback, ctx });
  const { output: draft } = await generate({ prompt: s.topic, check: (words) => words.trim(), ctx });
  // @ts-expect-error the output has the schema's type
  review.score;
  // @ts-expect-error there is no such option
  await generate({ schema: Review, prompt: "Go", retries: 2 });
  return { review, draft };
};

export const perItem = workflow({
  name: "perItem",
  state: State,
  start: "a",
  nodes: {
    a: each({
      items: (s) => s.outline,
      run: text({ prompt: (part: string, s) => part.trim() + s.topic }),
      into: "outline",
    }),
    b: each({
      items: (s) => s.outline.map((part) => ({ part })),
      run: structured({ schema: z.string(), prompt: "Go", source: (item: { part: string }) => item.part }),
      into: "outline",
    }),
    // @ts-expect-error a review is not a string
    c: each({ items: (s) => s.outline, run: structured({ schema: Review, prompt: "Go" }), into: "outline" }),
    // @ts-expect-error a node needs an into
    d: text({ prompt: "Go" }),
  },
  edges: { a: "b", b: "c", c: "d", d: "end" },
});
