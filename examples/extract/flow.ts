// Receipts and letters in, grounded records out, and the doubtful ones to a person. It needs a model of about 3B or more.
//
//   loopwright run examples/extract/flow.ts --input examples/extract/input.json --model ollama/qwen3:8b
//
// For a folder, with the doubtful records reviewed in a spreadsheet:
//
//   loopwright batch examples/extract/flow.ts examples/extract/inbox -o records.xlsx --model ollama/qwen3:8b
//   loopwright questions -o review.xlsx
//   loopwright answer examples/extract/flow.ts review.xlsx
import { workflow } from "loopwright";
import { generate, ModelError, structured } from "loopwright/nodes";
import { z } from "zod";
import { Letter, letterExamples, Receipt, receiptExamples, sumsAddUp } from "./records.ts";

const State = z.object({
  text: z.string().min(1),
  kind: z.enum(["receipt", "letter"]).optional(),
  record: z.union([Receipt, Letter]).optional(),
  /** Where each value that the model read stands in the text, as [start, end]. */
  spans: z.record(z.string(), z.array(z.int())).default({}),
  doubts: z.array(z.string()).default([]),
  reviewed: z.enum(["confirmed", "corrected", "discarded"]).optional(),
});

export default workflow({
  name: "extract",
  state: State,
  start: "sort",
  nodes: {
    sort: structured({
      schema: z.enum(["receipt", "letter"]),
      system: "Is the document a receipt, which lists things that were bought, or a letter?",
      prompt: (s) => s.text,
      into: "kind",
    }),
    read: async ({ text, kind }) => {
      const reading = { source: text, votes: 2 };
      try {
        const { output, spans, doubts } = await (kind === "receipt"
          ? generate({
              ...reading,
              schema: Receipt,
              prompt: "Extract the purchase.",
              examples: receiptExamples,
              check: sumsAddUp,
            })
          : generate({
              ...reading,
              schema: Letter,
              prompt: "Extract the details of the letter.",
              examples: letterExamples,
            }));
        return {
          record: output,
          spans: Object.fromEntries(spans.map(({ path, start, end }) => [path.join("."), [start, end]])),
          doubts: doubts.map(({ path, reason }) => `${path.join(".") || "The whole record"}: ${reason}`),
        };
      } catch (error) {
        // A document that the model cannot read is for a person. A provider that is down is not: resume the run later.
        if (!(error instanceof ModelError && error.code === "invalid_output")) throw error;
        const fields = error.attempts.at(-1)?.problems.map(({ path }) => path.join(".") || "the whole record") ?? [];
        return { doubts: [`The model gave no usable reading of ${[...new Set(fields)].join(", ")}.`] };
      }
    },
    review: async (s, ctx) => {
      const { action, corrected } = await ctx.ask("review", {
        prompt: `Check this ${s.kind}. ${s.doubts.join(" ")}`,
        data: { text: s.text, record: s.record ?? null },
        schema: z
          .object({
            action: z.enum(s.record ? ["confirm", "correct", "discard"] : ["correct", "discard"]),
            corrected: (s.kind === "receipt" ? Receipt : Letter).optional(),
          })
          .refine((answer) => (answer.action === "correct") === Boolean(answer.corrected), {
            error: 'Give "corrected" with the action "correct", and with no other.',
          }),
      });
      if (action === "confirm") return { reviewed: "confirmed" };
      return { record: corrected, spans: {}, reviewed: corrected ? "corrected" : "discarded" };
    },
  },
  edges: {
    sort: "read",
    read: (s) => (s.record && s.doubts.length === 0 ? "end" : "review"),
    review: "end",
  },
});
