// Plan a report, write its sections side by side, review it, ask a person, and publish.
//
//   loopwright run examples/research/flow.ts --set topic="tidal power" --model openai/gpt-4o
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { each, workflow } from "loopwright";
import { generate, structured } from "loopwright/nodes";
import { z } from "zod";

const Section = z.object({ heading: z.string(), body: z.string() });
const Review = z.object({ approved: z.boolean(), feedback: z.string() });
const Decision = z.object({
  action: z.enum(["discard", "revise", "publish"]),
  note: z.string().optional().describe("what to change"),
});

/** The reviewer may send a draft back this often. After that it is up to the person. */
const MAX_REVIEWS = 2;

function report(s: { topic: string; sections: readonly z.infer<typeof Section>[] }): string {
  return [`# ${s.topic}`, ...s.sections.map(({ heading, body }) => `## ${heading}\n\n${body}`)].join("\n\n");
}

/** The command passes this to every run. */
export const deps = { folder: "out" };

export default workflow({
  name: "research",
  state: z.object({
    topic: z.string(),
    headings: z.array(z.string()).default([]),
    sections: z.array(Section).default([]),
    feedback: z.string().default(""),
    reviews: z.int().default(0),
    approved: z.boolean().default(false),
    action: Decision.shape.action.optional(),
    file: z.string().optional(),
  }),
  deps: z.object({ folder: z.string() }),
  start: "plan",
  nodes: {
    plan: structured({
      schema: z.array(z.string()).min(2).max(6),
      prompt: (s) => `List the section headings of a short report on ${s.topic}.`,
      into: "headings",
    }),

    write: each({
      items: (s) => s.headings,
      run: async (heading, s, ctx) => {
        const earlier = s.sections.find((section) => section.heading === heading);
        const task = `Write the section "${heading}" of a report on ${s.topic}, as one paragraph with no heading.`;
        const prompt = earlier ? `${task}\nYour last draft: ${earlier.body}\nFeedback: ${s.feedback}` : task;
        const { output } = await generate({ prompt, ctx });
        return { heading, body: output };
      },
      into: "sections",
      concurrency: 4,
    }),

    review: structured({
      schema: Review,
      prompt: (s) =>
        `Review this report. Approve it if it is accurate and complete, or say what to change.\n\n${report(s)}`,
      into: (s, { approved, feedback }) => {
        s.approved = approved;
        s.feedback = feedback;
        s.reviews++;
      },
    }),

    // The run may wait here for days. The answer holds only for the very text that the person saw.
    approve: async (s, ctx) => {
      const prompt = s.approved ? "The reviewer approves. What now?" : `The reviewer objects: ${s.feedback}\nWhat now?`;
      const { action, note } = await ctx.ask("approval", { prompt, schema: Decision, data: report(s) });
      return { action, feedback: note ?? s.feedback };
    },

    publish: async (s, ctx) => {
      const file = join(ctx.deps.folder, `report-${encodeURIComponent(ctx.runId)}.md`);
      // Once recorded, this is not done again by a resume.
      await ctx.record("publish", async () => {
        await mkdir(ctx.deps.folder, { recursive: true });
        await writeFile(file, `${report(s)}\n`);
      });
      return { file };
    },
  },
  edges: {
    plan: "write",
    write: "review",
    review: (s) => (s.approved || s.reviews >= MAX_REVIEWS ? "approve" : "write"),
    approve: (s) => {
      if (s.action === "publish") return "publish";
      return s.action === "revise" ? "write" : "end";
    },
    publish: "end",
  },
});
