// Messy text in, validated records out. The schema settles the shape, and `check` holds the sums to account.
//
//   loopwright run examples/extract/flow.ts --input examples/extract/input.json --model ollama/qwen3:8b
import { each, workflow } from "loopwright";
import { generate } from "loopwright/nodes";
import { z } from "zod";

const Receipt = z.object({
  seller: z.string().min(1),
  date: z.iso.date(),
  currency: z.enum(["EUR", "GBP", "USD"]),
  lines: z
    .array(z.object({ item: z.string().min(1), quantity: z.int().positive(), unitPrice: z.number() }))
    .min(1)
    .describe("Every charge, delivery included. A discount is a line with a negative price."),
  total: z.number().describe("The total as the text states it."),
});

/** Sums are compared in cents, since 0.1 + 0.2 is not 0.3. */
function sumsAddUp({ lines, total }: z.infer<typeof Receipt>) {
  const cents = lines.reduce((sum, line) => sum + Math.round(line.quantity * line.unitPrice * 100), 0);
  if (cents === Math.round(total * 100)) return undefined;
  return `The lines add up to ${(cents / 100).toFixed(2)}, but the total is ${total.toFixed(2)}. Look in the text for a missing line, or a line's total given as its unit price. Use only amounts that the text gives.`;
}

export default workflow({
  name: "extract",
  state: z.object({ texts: z.array(z.string().min(1)), receipts: z.array(Receipt).default([]) }),
  start: "extract",
  nodes: {
    extract: each({
      items: (s) => s.texts,
      run: async (text, _state, ctx) => {
        const system = "Extract the purchase from the user's text. Copy amounts exactly, and invent nothing.";
        const { output } = await generate({ schema: Receipt, system, prompt: text, check: sumsAddUp, ctx });
        return output;
      },
      into: "receipts",
    }),
  },
  edges: { extract: "end" },
});
