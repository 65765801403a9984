// A stand-in for a model. It picks a reply by the words in the last message, and types it out.
import { setTimeout as sleep } from "node:timers/promises";
import type { Model, ModelRequest } from "loopwright/nodes";
import { type ScriptedReply, scripted } from "loopwright/testing";

const POLICY = "You may return anything within thirty days of delivery, used or not.";

function choose({ messages }: ModelRequest): ScriptedReply {
  const asked = String(messages.findLast(({ role }) => role === "user")?.content)
    .split("\n")
    .at(-1);
  const order = /\d{4}/.exec(asked)?.[0];
  const last = messages.at(-1);
  const result = last?.role === "tool" ? last.content : "";

  if (result.includes("was denied")) return `I have not refunded order ${order}.`;
  if (result.includes("already been refunded")) return `Order ${order} has already been refunded.`;
  if (result.startsWith('{"order"')) {
    const { item, status, refundedEuros } = JSON.parse(result);
    if (refundedEuros) return `I have refunded €${refundedEuros} for order ${order}.`;
    return `Order ${order} (${item}) is ${status}.`;
  }
  if (!order) return POLICY;
  return { tool: /refund/i.test(asked) ? "refund" : "look_up_order", args: { order } };
}

export const script: Model = async (request) => {
  const reply = choose(request);
  if (typeof reply !== "string") return scripted([reply])(request);
  for (const word of reply.split(/(?= )/)) {
    await sleep(50, undefined, { signal: request.signal });
    request.onDelta?.({ text: word });
  }
  return reply;
};
