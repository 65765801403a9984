// Workflows for the tests of diagrams and of the inspector.
import { each, parallel, workflow } from "loopwright";
import { structured, text } from "loopwright/nodes";
import { z } from "zod";

const Review = z.object({ approved: z.boolean(), feedback: z.string() });

export const blog = workflow({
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

/** Two rounds, with one reply that is sent back. */
export const blogReplies = [
  '["What a tide pool is", "Who lives there"]',
  "Tide pools are small seas.",
  '{"approved": "not yet", "feedback": "Name an animal."}',
  '{"approved": false, "feedback": "Name an animal."}',
  "Tide pools are small seas, with crabs.",
  '{"approved": true, "feedback": "Good."}',
];

const polish = workflow({
  name: "polish",
  state: z.object({ rounds: z.number().default(0) }),
  start: "edit",
  nodes: { edit: (s) => ({ rounds: s.rounds + 1 }), proofread: () => {} },
  edges: { edit: "proofread", proofread: (s) => (s.rounds < 2 ? "edit" : "end") },
});

export const report = workflow({
  name: "report",
  state: z.object({
    web: z.string().default(""),
    papers: z.string().default(""),
    sections: z.array(z.string()).default([]),
    rounds: z.number().default(0),
  }),
  start: "gather",
  nodes: {
    gather: parallel({ web: () => ({ web: "pages" }), papers: () => ({ papers: "studies" }) }),
    sections: each({
      items: (s) => [s.web, s.papers],
      run: (item, _, ctx) => {
        ctx.emit({ type: "section", item });
        return `On ${item}`;
      },
      into: "sections",
    }),
    polish: polish.node({ input: () => ({}), into: (draft, { rounds }) => void Object.assign(draft, { rounds }) }),
    cached: () => {},
  },
  edges: { gather: "sections", sections: "polish", polish: "end", cached: "sections" },
  policies: { gather: { onError: "cached" } },
});

/** Asks one question, and keeps the answer. */
export function asking(schema, name = "ask") {
  return workflow({
    name: "asking",
    state: z.object({ answer: z.unknown().optional() }),
    start: name,
    nodes: {
      [name]: async (_, ctx) => ({
        answer: await ctx.ask("payout", { prompt: "Pay this invoice?", data: { euros: 120 }, schema }),
      }),
    },
    edges: { [name]: "end" },
  });
}
