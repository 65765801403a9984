// A shop's support. It answers from the pages in help/, remembers its customers, and refunds once that is approved.
import { fileURLToPath } from "node:url";
import { agent, type Knowledge, knowledge, memory, tool } from "loopwright/nodes";
import { z } from "zod";

export const HELP_FOLDER = fileURLToPath(new URL("help", import.meta.url));

const ORDERS = [
  { id: "1041", customer: "demo", item: "Storm lantern", euros: 40, status: "delivered" },
  { id: "1042", customer: "demo", item: "Tide clock", euros: 65, status: "on its way" },
  { id: "2001", customer: "someone-else", item: "Anchor", euros: 180, status: "delivered" },
];

const OrderId = z.object({ order: z.string().describe("The order's number") });

/** The customer is the run's user, whom the server sets. So nothing that the model writes reaches another's order. */
function findOrder(id: string, customer: string | undefined) {
  const order = ORDERS.find((order) => order.id === id && order.customer === customer);
  return order && { order: id, item: order.item, euros: order.euros, status: order.status };
}

const lookUpOrder = tool({
  name: "look_up_order",
  description: "Tells where one of the customer's orders is",
  input: OrderId,
  run: ({ order }, { user }) => findOrder(order, user) ?? { order, status: "not found" },
});

const refund = tool({
  name: "refund",
  description: "Pays an order's price back",
  input: OrderId,
  destructive: true,
  // A real one would pass `key` to the payment service, so that a call which runs again pays once.
  run({ order }, { user }) {
    const found = findOrder(order, user);
    return found ? { order, refundedEuros: found.euros } : { order, status: "not found" };
  },
});

/** A small model answers from whatever it is shown, so it is not shown passages on other subjects. */
export const help = knowledge(HELP_FOLDER, { minSimilarity: 0.3 });

export const supportWith = (pages: Knowledge) =>
  agent({
    name: "support",
    system:
      "You are the support of a shop for sailors. Be brief. Use your tools for orders and refunds. " +
      "All that you know of the shop is in its documents.",
    tools: [lookUpOrder, refund],
    capabilities: [pages, memory()],
  });

export default supportWith(help);
