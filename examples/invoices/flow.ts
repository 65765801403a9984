// Invoices in, a sheet out: a row for each line item, with the page and the quote of every value.
//
//   loopwright batch flow.ts inbox -o out/lines.xlsx --rows invoice.lines --cite
//
// An invoice that does not add up, or that has a doubtful value, waits for a person:
//
//   loopwright questions -o out/review.xlsx
//   loopwright answer flow.ts out/review.xlsx
import { workflow } from "loopwright";
import { generate, ModelError } from "loopwright/nodes";
import { z } from "zod";
import { Invoice, problemsOf } from "./invoice.ts";

/** This model runs in this process. Its first use downloads 6.2 GB, of which 1.9 GB are kept. Smaller ones misread. */
export const deps = { model: process.env.LOOPWRIGHT_MODEL?.trim() || "local/HuggingFaceTB/SmolLM3-3B" };

const Verdict = z.object({ accept: z.boolean(), ...Invoice.partial({ dueDate: true, tax: true }).shape });

/** Where nothing could be read, the values are optional, so that a document which is no invoice can be rejected. */
const BlankVerdict = z
  .object({ accept: z.boolean(), ...Invoice.partial().shape })
  .refine(({ accept, number, date, total }) => !accept || (number && date && total !== undefined), {
    error: "To accept it, give at least its number, date and total.",
  });

export default workflow({
  name: "invoices",
  state: z.object({
    text: z.string(),
    invoice: Invoice.optional(),
    problems: z.array(z.string()).default([]),
    reviewed: z.enum(["accepted", "rejected"]).optional(),
  }),
  input: ["text"],
  output: ["invoice", "problems", "reviewed"],
  start: "read",
  nodes: {
    read: async ({ text }) => {
      try {
        const { output, doubts } = await generate({
          schema: Invoice,
          prompt: "Extract the invoice. It may be in any language.",
          source: text,
          maxAttempts: 2,
        });
        const doubted = doubts.map(({ path, reason }) => `${path.join(".") || "invoice"}: ${reason}`);
        return { invoice: output, problems: [...problemsOf(output), ...doubted] };
      } catch (error) {
        // A document that the model cannot read is for a person. A model that is down is not: run the batch again.
        if (!(error instanceof ModelError && error.code === "invalid_output")) throw error;
        return { problems: ["The model could not read this as an invoice."] };
      }
    },
    review: async ({ invoice, problems }, ctx) => {
      const { accept, ...checked } = await ctx.ask("review", {
        prompt: `${problems.join(" ")} Accept this invoice? Correct the values that are wrong.`,
        suggestion: { ...invoice, accept: invoice !== undefined },
        schema: invoice ? Verdict : BlankVerdict,
      });
      if (!accept) return { reviewed: "rejected" };
      const corrected = Invoice.parse({ dueDate: null, tax: null, lines: [], ...checked });
      return { invoice: corrected, problems: problemsOf(corrected), reviewed: "accepted" };
    },
  },
  edges: { read: { to: ["review", "end"], pick: (s) => (s.problems.length > 0 ? "review" : "end") }, review: "end" },
});
