// The tools for orders. The list and the map here stand in for your shop's database.
import { type Capability, tool } from "loopwright/nodes";
import { z } from "zod";

const ORDERS = [
  { id: "1041", customer: "demo", item: "Storm lantern", euros: 40, status: "delivered" },
  { id: "1042", customer: "demo", item: "Tide clock", euros: 65, status: "on its way" },
  { id: "2001", customer: "someone-else", item: "Anchor", euros: 180, status: "delivered" },
];

const OrderId = z.object({ order: z.string().describe("The order's number") });

/** The customer is the run's user, whom the server sets. So nothing that the model writes reaches another's order. */
const ordersOf = (customer: string | undefined) => ORDERS.filter((order) => order.customer === customer);

function findOrder(id: string, customer: string | undefined) {
  const order = ordersOf(customer).find((order) => order.id === id);
  if (!order) throw new Error(`The customer has no order ${id}.`);
  return order;
}

export function orders(): Capability {
  /** For each order that has been refunded, the `key` of the call that paid. */
  const refunds = new Map<string, string>();

  function lookUp(order: string, customer: string | undefined) {
    const { item, euros, status } = findOrder(order, customer);
    return { order, item, euros, status: refunds.has(order) ? "refunded" : status };
  }

  const lookUpOrder = tool({
    name: "look_up_order",
    description: "Tells where one of the customer's orders is",
    input: OrderId,
    run: ({ order }, { user }) => lookUp(order, user),
  });

  const refund = tool({
    name: "refund",
    description: "Pays an order's price back",
    input: OrderId,
    destructive: true,
    run({ order }, { user, key }) {
      const { euros } = findOrder(order, user);
      // A second request, from Regenerate or another chat, has another key. A call that runs again after a crash has
      // the same one: pass it to your payment service, which then pays once.
      if ((refunds.get(order) ?? key) !== key) throw new Error(`Order ${order} has already been refunded.`);
      refunds.set(order, key);
      return { order, refundedEuros: euros };
    },
  });

  return {
    id: "orders",
    instructions: "If the customer wants money back for an order, call refund at once. Nothing else pays it back.",
    tools: [lookUpOrder, refund],
    // A small model may make up an order's status and call no tool. So it is shown the orders that a message names.
    recall: (message, { user }) =>
      ordersOf(user)
        .filter(({ id }) => message.includes(id))
        .map(({ id }) => JSON.stringify(lookUp(id, user)))
        .join("\n"),
  };
}
