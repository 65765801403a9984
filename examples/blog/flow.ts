// Plan a post, write it, and work on it until it passes its review.
import { workflow } from "loopwright";
import { structured, text } from "loopwright/nodes";
import { z } from "zod";
import { outlineProblems, Review, reviewPost, wordsOf } from "./review.ts";

/** The command gives `deps` to every run. "local" is a small model that runs in this process and needs no key. */
export const deps = { model: process.env.LOOPWRIGHT_MODEL?.trim() || "local" };

const quoted = (points: readonly string[]) => points.map((point) => `"${point}"`).join(", ");

export default workflow({
  name: "blog",
  state: z.object({
    topic: z.string(),
    outline: z.array(z.string()).default([]),
    draft: z.string().default(""),
    review: Review.optional(),
    // A model may never get it right, so the loop has a cap.
    roundsLeft: z.int().min(0).default(4),
  }),
  start: "plan",
  nodes: {
    // A reply that misses the schema or fails the check goes back to the model, with its problems.
    plan: structured({
      schema: z.tuple([z.string(), z.string(), z.string()]),
      prompt: (s) => `List three keywords for a blog post on ${s.topic}.`,
      check: outlineProblems,
      maxAttempts: 5,
      into: (s, points) => {
        s.outline = [...new Set(points.map((point) => wordsOf(point).join(" ")))];
      },
    }),
    write: text({
      prompt: (s) =>
        `Write one paragraph of about 100 words on ${s.topic}, using the words ${quoted(s.outline)}. ${s.review?.lengthProblem ?? ""}`,
      into: "draft",
    }),
    review: (s) => {
      const review = reviewPost(s.draft, s.outline);
      if (!review.approved) console.log("Review:", review.lengthProblem ?? `Mention ${quoted(review.missing)}.`);
      return { review, roundsLeft: Math.max(0, s.roundsLeft - 1) };
    },
    extend: text({
      prompt: (s) => `In one sentence, say what "${s.review?.missing[0]}" has to do with ${s.topic}.`,
      into: (s, sentence) => {
        s.draft += ` ${sentence}`;
      },
    }),
  },
  edges: {
    plan: "write",
    write: "review",
    review: (s) => (s.review?.approved || s.roundsLeft === 0 ? "end" : s.review?.lengthProblem ? "write" : "extend"),
    extend: "review",
  },
});
