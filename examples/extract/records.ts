// What to take from each kind of document, with made-up examples. Add the records that your reviewers correct.
import { z } from "zod";

export const Receipt = z.object({
  seller: z.string(),
  date: z.iso.date(),
  currency: z.enum(["EUR", "GBP", "USD"]),
  lines: z
    .array(z.object({ item: z.string(), quantity: z.int().optional(), unitPrice: z.number() }))
    .describe("Every charge, delivery included. A discount is a line with a negative price."),
  total: z.number(),
});

export const Letter = z.object({
  sender: z.string().describe("The organisation that wrote it"),
  date: z.iso.date(),
  reference: z.string().optional(),
  amountDue: z.number().optional(),
  deadline: z.iso.date().optional(),
  wants: z.enum(["payment", "reply", "nothing"]),
});

/** Sums are compared in cents, since 0.1 + 0.2 is not 0.3. */
export function sumsAddUp({ lines, total }: z.infer<typeof Receipt>) {
  const cents = lines.reduce((sum, { quantity = 1, unitPrice }) => sum + Math.round(quantity * unitPrice * 100), 0);
  if (cents === Math.round(total * 100)) return undefined;
  return `The lines add up to ${(cents / 100).toFixed(2)}, but the total is ${total.toFixed(2)}. Look for a missing line, or a line's total given as its unit price.`;
}

export const receiptExamples = [
  {
    input:
      "Thanks for buying from Quill Books on 9 Jan 2025! 3 notebooks at $2.50 each, a pen ($4), shipping $5.00. Charged: $16.50",
    output: {
      seller: "Quill Books",
      date: "2025-01-09",
      currency: "USD",
      lines: [
        { item: "notebooks", quantity: 3, unitPrice: 2.5 },
        { item: "pen", unitPrice: 4 },
        { item: "shipping", unitPrice: 5 },
      ],
      total: 16.5,
    },
  },
  {
    input: "BÄCKEREI SONNE\n14.02.2025\nBrezel 2 x 1,20\nBrot 3,90\nCoupon -0,50\nSumme € 5,80",
    output: {
      seller: "BÄCKEREI SONNE",
      date: "2025-02-14",
      currency: "EUR",
      lines: [
        { item: "Brezel", quantity: 2, unitPrice: 1.2 },
        { item: "Brot", unitPrice: 3.9 },
        { item: "Coupon", unitPrice: -0.5 },
      ],
      total: 5.8,
    },
  },
];

export const letterExamples = [
  {
    input: "Fenwick Insurance, 4 July 2025. Policy FI/7730. Your premium of $310.00 is due on 1 August 2025.",
    output: {
      sender: "Fenwick Insurance",
      date: "2025-07-04",
      reference: "FI/7730",
      amountDue: 310,
      deadline: "2025-08-01",
      wants: "payment",
    },
  },
  {
    input: "20 October 2025\nDear member,\nOur reading room has new opening hours.\nKind regards,\nOakfield Library",
    output: { sender: "Oakfield Library", date: "2025-10-20", wants: "nothing" },
  },
];
