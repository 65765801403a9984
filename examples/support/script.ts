// A stand-in for a model. It picks a reply by the words in the last message, and types it out.
import { setTimeout as sleep } from "node:timers/promises";
import type { Model, ModelRequest } from "loopwright/nodes";
import { type ScriptedReply, scripted } from "loopwright/testing";

const POLICY =
  "You may return anything within thirty days of delivery, used or not. Pack it in any box, and hand it in at a post " +
  "office with the label from your order. We pay the postage. The money is back on your card within five days of the " +
  "parcel reaching us. Ropes that were cut to length cannot be returned.";

const HELP = 'I am a scripted model. Try "Where is order 1042?", "Refund order 1041" or "What is the return policy?"';

function choose({ messages, tools = [] }: ModelRequest): ScriptedReply {
  const asked = String(messages.findLast(({ role }) => role === "user")?.content);
  const order = /\d{4}/.exec(asked)?.[0];
  const last = messages.at(-1);
  const result = last?.role === "tool" ? last.content : "";

  if (result.includes("was denied")) return `I have not refunded order ${order}.`;
  if (result.startsWith('{"order"')) {
    const { item, status, refundedEuros } = JSON.parse(result);
    if (refundedEuros) return `I have refunded €${refundedEuros} for order ${order}.`;
    return item ? `Order ${order} (${item}) is ${status}.` : `I cannot find order ${order}.`;
  }
  if (!order) return /policy|return/i.test(asked) ? POLICY : HELP;
  if (!/refund/i.test(asked)) return { tool: "look_up_order", args: { order } };
  const handoff = tools.find(({ name }) => name.includes("billing"));
  return handoff ? { tool: handoff.name } : { tool: "refund", args: { order } };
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
