// Plan a post, write it, and rewrite it until a reviewer approves.
import { workflow } from "loopwright";
import { structured, text } from "loopwright/nodes";
import { z } from "zod";

const Review = z.object({ approved: z.boolean(), feedback: z.string() });

export default workflow({
  name: "blog",
  state: z.object({
    topic: z.string(),
    outline: z.array(z.string()).default([]),
    draft: z.string().default(""),
    review: Review.optional(),
    // A reviewer may never be content, so the loop has a cap.
    roundsLeft: z.int().min(0).default(3),
  }),
  start: "plan",
  nodes: {
    plan: structured({
      schema: z.array(z.string()).min(1),
      prompt: (s) => `Outline a short blog post on ${s.topic}, as three or four headings.`,
      into: "outline",
    }),
    write: text({
      prompt: (s) =>
        s.review
          ? `Revise this post, and reply with the post alone.\nFeedback: ${s.review.feedback}\n\n${s.draft}`
          : `Write a post of about 100 words on ${s.topic}. Cover: ${s.outline.join("; ")}`,
      into: "draft",
    }),
    review: structured({
      // Without a limit, a small model can go on writing feedback until its context is full.
      schema: Review.extend({ feedback: z.string().max(400) }),
      prompt: (s) => `Review this post. Approve it if it is clear and concrete, or say what to change.\n\n${s.draft}`,
      into: (s, review) => {
        s.review = review;
        s.roundsLeft = Math.max(0, s.roundsLeft - 1);
      },
    }),
  },
  edges: {
    plan: "write",
    write: "review",
    review: (s) => (s.review?.approved || s.roundsLeft === 0 ? "end" : "write"),
  },
});
