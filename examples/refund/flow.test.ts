// Weeks of waiting, tested in milliseconds.
import { memoryStore, runQueue } from "loopwright";
import { testClock } from "loopwright/testing";
import { expect, test } from "vitest";
import refund from "./flow.ts";

async function startRefund() {
  const [store, clock] = [memoryStore(), testClock()];
  const done: string[] = [];
  const deps = {
    send: (to: string, text: string) => void done.push(`${to}: ${text}`),
    pay: (_order: string, euros: number) => `receipt ${done.push(`paid ${euros}`)}`,
  };
  const { id } = await refund.run({ order: "A-1042", euros: 39 }, { store, clock, deps });
  return {
    done,
    async answer(answer: boolean) {
      const [question] = (await store.load(id)).questions;
      return refund.resume(id, { store, clock, deps, answers: { [question.id]: answer } });
    },
    deliver: () => runQueue(store, { clock }).signal(id, "delivered", { tracking: "T1" }),
    /** Does what a worker would do after this long. */
    after(duration: string) {
      clock.advance(duration);
      return refund.resume(id, { store, clock, deps });
    },
  };
}

test("an ignored request goes to the manager, is paid on delivery, and is followed up a week later", async () => {
  const { done, answer, deliver, after } = await startRefund();
  expect((await after("2d")).questions).toMatchObject([{ name: "manager" }]);
  await answer(true);
  await deliver();
  await after("1s");
  expect((await after("6d")).status).toBe("paused");
  expect((await after("1d")).state).toMatchObject({ approvedBy: "manager", tracking: "T1", receipt: "receipt 2" });
  expect(done).toEqual([
    "manager: Order A-1042 has waited for two days.",
    "paid 39",
    "customer: Did the refund for order A-1042 reach you?",
  ]);
});

test("a parcel that arrives before the approval is not lost", async () => {
  const { done, answer, deliver } = await startRefund();
  await deliver();
  expect((await answer(true)).waits).toMatchObject([{ kind: "sleep", name: "a week" }]);
  expect(done).toEqual(["paid 39"]);
});

test("nothing is paid if the parcel never comes", async () => {
  const { done, answer, after } = await startRefund();
  await answer(true);
  expect((await after("14d")).status).toBe("done");
  expect(done).toEqual(["customer: Order A-1042 is not refunded: the parcel did not reach us."]);
});
