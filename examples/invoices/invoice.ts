// What is read from an invoice, and the checks that need no model. Add a key here, and the sheet gets a column.
import { z } from "zod";

const Line = z.object({
  description: z.string(),
  quantity: z.number().nullable(),
  amount: z.number().describe("The line's total, in the last column. Not the unit price."),
});

// With a larger model, add the seller too. A small one takes the customer's name for it.
export const Invoice = z.object({
  number: z.string().describe("The invoice number, without its label. Not a customer, account or order number."),
  date: z.iso.date().describe("The date on which the invoice was issued."),
  dueDate: z.iso.date().nullable().describe("The date by which it must be paid, if it names one."),
  lines: z.array(Line).describe("Each product or service that is charged, once. No subtotals, taxes or payments."),
  tax: z.number().nullable().describe("The amount of tax or VAT in all, not its rate."),
  total: z.number().describe("The final total of the invoice, with tax."),
});

export type Invoice = z.infer<typeof Invoice>;

const cents = (amount: number) => Math.round(amount * 100);

/** What is wrong with an invoice as it was read, as sentences for a person. */
export function problemsOf({ date, dueDate, lines, tax, total }: Invoice): string[] {
  const problems = dueDate && dueDate < date ? [`It is due on ${dueDate}, before its date of ${date}.`] : [];
  const sum = lines.reduce((soFar, { amount }) => soFar + cents(amount), 0);
  // Prices may be with tax or without it.
  if (sum === cents(total) || sum + cents(tax ?? 0) === cents(total)) return problems;
  const andTax = tax ? ` and the tax is ${tax.toFixed(2)}` : "";
  return [...problems, `The lines add up to ${(sum / 100).toFixed(2)}${andTax}, but the total is ${total.toFixed(2)}.`];
}
