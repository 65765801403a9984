// A refund that takes weeks: ask for approval, escalate after two days, wait for the courier's webhook, pay, and follow
// up a week later. No process has to stay up meanwhile: a worker wakes the run whenever it has something to do.
import { workflow } from "loopwright";
import { z } from "zod";

type Send = (to: string, text: string) => void | Promise<void>;
type Pay = (order: string, euros: number, idempotencyKey: string) => string | Promise<string>;

/** Stand-ins for a mail service and a payment provider. */
export const deps: { send: Send; pay: Pay } = {
  send: (to, text) => console.log(`Mail to ${to}: ${text}`),
  pay: (order) => `receipt-${order}`,
};

export default workflow({
  name: "refund",
  state: z.object({
    order: z.string(),
    euros: z.number().positive(),
    approvedBy: z.enum(["agent", "manager"]).optional(),
    tracking: z.string().optional(),
    receipt: z.string().optional(),
  }),
  deps: z.object({ send: z.custom<Send>(), pay: z.custom<Pay>() }),
  start: "approve",
  nodes: {
    async approve(s, ctx) {
      const question = { prompt: `Refund €${s.euros} for order ${s.order}?`, schema: z.boolean() };
      const agentSays = await ctx.ask("agent", { ...question, timeout: "2d" });
      if (agentSays !== undefined) return agentSays ? { approvedBy: "agent" } : {};

      await ctx.record("escalate", () => ctx.deps.send("manager", `Order ${s.order} has waited for two days.`));
      return (await ctx.ask("manager", question)) ? { approvedBy: "manager" } : {};
    },
    async awaitParcel(_, ctx) {
      const parcel = await ctx.waitFor("delivered", { schema: z.object({ tracking: z.string() }), timeout: "14d" });
      return parcel ?? {};
    },
    async pay(s, ctx) {
      return { receipt: await ctx.record("pay", ({ key }) => ctx.deps.pay(s.order, s.euros, key)) };
    },
    async followUp(s, ctx) {
      await ctx.sleep("a week", "7d");
      await ctx.record("mail", () => ctx.deps.send("customer", `Did the refund for order ${s.order} reach you?`));
    },
    async decline(s, ctx) {
      const reason = s.approvedBy ? "the parcel did not reach us" : "it was not approved";
      await ctx.record("mail", () => ctx.deps.send("customer", `Order ${s.order} is not refunded: ${reason}.`));
    },
  },
  edges: {
    approve: (s) => (s.approvedBy ? "awaitParcel" : "decline"),
    awaitParcel: (s) => (s.tracking === undefined ? "decline" : "pay"),
    pay: "followUp",
    followUp: "end",
    decline: "end",
  },
});
