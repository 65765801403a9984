// Read a customer's message, look up the order, ask a person about a refund, and write the reply.
import { workflow } from "loopwright";
import { structured, text } from "loopwright/nodes";
import { z } from "zod";

const Request = z.object({ order: z.string(), wants: z.enum(["refund", "news"]) });
const Order = z.object({ item: z.string(), euros: z.number() });

/** Stands for a database. A replay never calls it, since its result is in the recording. */
async function findOrder(id: string): Promise<z.infer<typeof Order>> {
  if (id !== "A-1042") throw new Error(`There is no order ${id}.`);
  return { item: "kettle", euros: 39 };
}

export default workflow({
  name: "support",
  state: z.object({
    message: z.string(),
    request: Request.optional(),
    order: Order.optional(),
    refunded: z.boolean().default(false),
    reply: z.string().default(""),
  }),
  start: "read",
  nodes: {
    read: structured({
      schema: Request,
      prompt: (s) => `What does this customer want?\n${s.message}`,
      into: "request",
    }),
    async find(s, ctx) {
      const id = s.request?.order ?? "";
      return { order: await ctx.record("order", () => findOrder(id), { input: id }) };
    },
    async refund(s, ctx) {
      return { refunded: await ctx.ask("refund", { prompt: `Refund €${s.order?.euros}?`, schema: z.boolean() }) };
    },
    reply: text({
      prompt: (s) =>
        [
          `Reply to this customer about their ${s.order?.item}.`,
          "Be brief and kind.",
          s.refunded ? "Their refund is on its way." : "Promise no refund.",
          s.message,
        ].join("\n"),
      into: "reply",
    }),
  },
  edges: {
    read: "find",
    find: (s) => (s.request?.wants === "refund" ? "refund" : "reply"),
    refund: "reply",
    reply: "end",
  },
});
