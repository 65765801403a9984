// Sorts support tickets, and asks a person about the doubtful ones. docs/tickets.md walks through it.
//
//   cd examples/tickets && loopwright batch flow.ts tickets.csv -o out/sorted.xlsx
import { existsSync } from "node:fs";
import { workflow } from "loopwright";
import { readExamples } from "loopwright/batch";
import { structured } from "loopwright/nodes";
import { z } from "zod";
import { keywordModel } from "./script.ts";

const Ticket = z.object({
  team: z.enum(["billing", "shipping", "technical"]),
  urgent: z.boolean().describe("Whether the customer cannot go on until it is fixed."),
});

// What people corrected, as `loopwright answer --cases` saves it. The model is shown the rows most like each ticket.
const corrected = "out/corrected.csv";
const examples = existsSync(corrected)
  ? await readExamples(corrected, { input: "message", output: "ticket", schema: Ticket })
  : [];

/** A stand-in that needs no key. `--model` or LOOPWRIGHT_MODEL takes its place. */
export const deps = process.env.LOOPWRIGHT_MODEL ? {} : { model: keywordModel() };

export default workflow({
  name: "tickets",
  state: z.object({
    message: z.string(),
    received: z.iso.date().optional(),
    orderValue: z.number().optional(),
    ticket: Ticket.optional(),
    doubtful: z.boolean().default(false),
  }),
  input: ["message", "received", "orderValue"],
  output: ["ticket", "doubtful"],
  start: "sort",
  nodes: {
    sort: structured({
      schema: Ticket,
      system: `Sort a customer's message for an online shop's support desk.
billing: charges, invoices and refunds. shipping: parcels and deliveries. technical: the website, the app and logging in.`,
      prompt: (s) => s.message,
      examples,
      votes: 3,
      into: (draft, ticket, { unsure }) => {
        draft.ticket = ticket;
        draft.doubtful = unsure.length > 0;
      },
    }),
    review: async (s, ctx) => ({
      ticket: await ctx.ask("ticket", {
        prompt: "Which team should take this, and is it urgent?",
        data: { suggested: s.ticket },
        schema: Ticket,
      }),
    }),
  },
  edges: { sort: { to: ["review", "end"], pick: (s) => (s.doubtful ? "review" : "end") }, review: "end" },
});
