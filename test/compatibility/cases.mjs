// The stored runs, by id. Each starts, stops in its own way, and is finished by the tests.
import * as flows from "./workflows.mjs";

const order = { order: "A-1" };
const says = (content) => ({ messages: [{ role: "user", content }] });
const longTalk = {
  messages: ["A-1", "A-2", "A-3"]
    .flatMap((order) => [
      { role: "user", content: `Check ${order}` },
      { role: "assistant", content: `Order ${order} is settled.` },
    ])
    .concat({ role: "user", content: "Check A-4" }),
};

/**
 * A run stops at its first open question, unless `answered` says how many are answered before that.
 * `failAt` and `crashAt` name the effect that throws, or that is under way when the process is killed.
 * `signal` is sent once the run has paused. `since` is the first store format that has the run.
 */
export const RUNS = {
  done: { flow: flows.payment, input: order, status: "done" },
  "done-after-healing": { flow: flows.rating, input: order, status: "done" },
  "done-agent": { flow: flows.clerk.workflow, input: says("Refund A-1"), answered: 1, status: "done" },
  "done-agent-with-schema": { flow: flows.critic.workflow, input: says("Rate the kettle."), status: "done" },
  "done-agent-with-a-summary": { flow: flows.forgetful.workflow, input: longTalk, status: "done" },
  "paused-in-a-node": { flow: flows.twoQuestions, input: order, answered: 1, status: "paused" },
  "paused-in-an-each": { flow: flows.items, input: order, answered: 1, status: "paused" },
  "paused-in-a-nested-workflow": { flow: flows.nested, input: order, answered: 1, status: "paused" },
  "paused-for-an-approval": { flow: flows.clerk.workflow, input: says("Refund A-1"), status: "paused" },
  "paused-for-a-nested-approval": { flow: flows.delegating, input: order, status: "paused" },
  "paused-after-a-caught-throw": { flow: flows.caughtThrow, input: order, status: "paused" },
  "paused-after-a-caught-throw-of-one-name": { flow: flows.caughtThrowOneName, input: order, status: "paused" },
  "paused-after-an-inner-record": { flow: flows.innerRecord, input: order, status: "paused" },
  "paused-after-an-inner-record-of-one-name": { flow: flows.innerRecordOneName, input: order, status: "paused" },
  "paused-after-healing": { flow: flows.healThenAsk, input: order, status: "paused" },
  "paused-in-a-sleep": { flow: flows.sleeping, input: order, status: "paused", since: 2 },
  "paused-with-a-signal": { flow: flows.signalled, input: order, signal: "delivered", status: "paused", since: 2 },
  failed: { flow: flows.payment, input: order, failAt: "charge", status: "failed" },
  "crashed-in-a-record": { flow: flows.payment, input: order, crashAt: "charge", status: "crashed" },
  "crashed-in-a-scope": { flow: flows.payment, input: order, crashAt: "mail", status: "crashed" },
  "crashed-in-a-record-that-asks": { flow: flows.careful, input: order, crashAt: "charge", status: "crashed" },
  "crashed-in-an-inner-record": { flow: flows.innerRecord, input: order, crashAt: "inner", status: "crashed" },
  "crashed-in-healing": { flow: flows.rating, input: order, crashAt: "model: correct the rating", status: "crashed" },
  "crashed-in-an-agents-healing": {
    flow: flows.critic.workflow,
    input: says("Rate the kettle."),
    crashAt: "model: correct the rating",
    status: "crashed",
  },
  "crashed-in-a-tool": {
    flow: flows.clerk.workflow,
    input: says("Check A-1"),
    crashAt: "weigh A-1",
    status: "crashed",
  },
  "crashed-in-an-agents-model-call": {
    flow: flows.clerk.workflow,
    input: says("Check A-1"),
    crashAt: "model: reply on A-1",
    status: "crashed",
  },
  "crashed-after-a-summary": {
    flow: flows.forgetful.workflow,
    input: longTalk,
    crashAt: "model: plan for A-4",
    status: "crashed",
  },
  queued: { flow: flows.payment, input: order, status: "queued" },
  "queued-with-an-answer": { flow: flows.twoQuestions, input: order, answered: 1, status: "queued" },
};

/** The last turn of each waits for an approval. */
export const SESSIONS = {
  chat: { agent: flows.clerk, turns: ["Check A-1", "Check A-2", "Refund A-2"] },
  "chat-with-summaries": { agent: flows.forgetful, turns: ["Check A-1", "Check A-2", "Check A-3", "Refund A-3"] },
};

/** Files in batch/, each with a .jsonl of its inputs. */
export const BATCHES = {
  rows: { failAt: "ship faulty" },
  agent: { failAt: "model: reply on faulty" },
};

export const runsOf = (format) => Object.entries(RUNS).filter(([, { since = 1 }]) => since <= format);
