// A shop's support: a front desk that looks up orders, and hands refunds to a billing agent.
import { agent, tool } from "loopwright/nodes";
import { z } from "zod";

const ORDERS = [
  { id: "1041", customer: "demo", item: "Storm lantern", euros: 40, status: "delivered" },
  { id: "1042", customer: "demo", item: "Tide clock", euros: 65, status: "on its way" },
  { id: "2001", customer: "someone-else", item: "Anchor", euros: 180, status: "delivered" },
];

const OrderId = z.object({ order: z.string().describe("The order's number, such as 1041") });

/** The customer comes from `deps`, which the server sets, so nothing that the model writes reaches another's order. */
function findOrder(id: string, customer: unknown) {
  const order = ORDERS.find((order) => order.id === id && order.customer === customer);
  return order && { order: id, item: order.item, euros: order.euros, status: order.status };
}

const lookUpOrder = tool({
  name: "look_up_order",
  description: "One of the customer's orders",
  input: OrderId,
  run: ({ order }, { deps }) => findOrder(order, deps.customer) ?? { order, status: "not found" },
});

const refund = tool({
  name: "refund",
  description: "Pays an order's price back",
  input: OrderId,
  destructive: true,
  // A real one would pass `key` to the payment service, so that a call which runs again pays once.
  run({ order }, { deps }) {
    const found = findOrder(order, deps.customer);
    return found ? { order, refundedEuros: found.euros } : { order, status: "not found" };
  },
});

const billing = agent({
  name: "billing",
  description: "Refunds and payments",
  system: "You handle a shop's refunds. Be brief.",
  tools: [lookUpOrder, refund],
});

export default agent({
  name: "support",
  system: ({ deps }) => `You are a shop's front desk, talking to ${deps.customer}. Hand refunds to billing. Be brief.`,
  tools: [lookUpOrder],
  handoffs: [billing],
  window: 40,
});
