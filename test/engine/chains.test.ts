import { setTimeout as sleep } from "node:timers/promises";
import { each, isPause, memoryStore } from "loopwright";
import pLimit from "p-limit";
import { describe, expect, test } from "vitest";
import { confirm, failure, line } from "./build.ts";

describe("calls of one name with no input", () => {
  const SHOPS = ["north", "south", "east"];

  /** A node whose `charge(shop)` waits for a timer and then records. The second run's timers fire in reverse. */
  async function pauseAndResume(node) {
    const [store, charged] = [memoryStore(), []];
    let order = SHOPS;
    const flow = line({
      only: async (_s, ctx) => {
        const charge = async (shop, options, on = ctx) => {
          await sleep(1 + 8 * order.indexOf(shop));
          return on.record("charge", () => charged.push(shop) && shop, options);
        };
        const receipts = await node(charge, ctx);
        await confirm(ctx);
        return { receipts };
      },
    });
    const { id } = await flow.run({}, { store });
    order = SHOPS.toReversed();
    const { state } = await flow.resume(id, { store, answer: true });
    return { receipts: state.receipts, charges: charged.length };
  }

  test.each([
    ["Promise.all", (charge) => Promise.all(SHOPS.map((shop) => charge(shop)))],
    ["Promise.allSettled", (charge) => Promise.allSettled(SHOPS.map((shop) => charge(shop)))],
    ["a queue", (charge) => pLimit(3).map(SHOPS, (shop) => charge(shop))],
    ["then", (_, ctx) => Promise.all(SHOPS.map((shop) => sleep(1).then(() => ctx.record("charge", () => shop))))],
    [
      "promises that are awaited one by one",
      async (charge) => {
        const [a, b, c] = SHOPS.map((shop) => charge(shop));
        for (const later of [a, b]) later.catch(() => {});
        return [await c, await b, await a];
      },
    ],
    [
      "two promises, of which the first is awaited first",
      async (charge) => {
        const [a, b] = [charge("north"), charge("south")];
        b.catch(() => {});
        return [await a, await b];
      },
    ],
    [
      "chains that first make a call of their own",
      (_, ctx) =>
        Promise.all(
          SHOPS.map(async (shop) => {
            await sleep(1);
            await ctx.record("find", () => {}, { input: shop });
            return ctx.record("charge", () => shop);
          }),
        ),
    ],
    [
      "scopes that use the node's ctx",
      (charge, ctx) => Promise.all(SHOPS.map((shop) => ctx.scope(shop, () => charge(shop)))),
    ],
  ])("are refused after a plain await in %s", async (_, node) => {
    expect(await failure(pauseAndResume(node))).toMatchObject({
      code: "invalid_workflow",
      message: expect.stringMatching(/"charge".*own "input"/),
    });
  });

  test.each([
    ["an input", (charge) => Promise.all(SHOPS.map((shop) => charge(shop, { input: shop })))],
    [
      "a scope each",
      (charge, ctx) => Promise.all(SHOPS.map((shop) => ctx.scope("shop", (own) => charge(shop, {}, own)))),
    ],
    ["one chain", async (charge) => [await charge("north"), await charge("south"), await charge("east")]],
  ])("keep their results with %s", async (_, node) => {
    expect(await pauseAndResume(node)).toEqual({ receipts: SHOPS, charges: 3 });
  });

  test("keep their results in chains that await only records, after the node's own plain await", async () => {
    const { receipts } = await pauseAndResume(async (_, ctx) => {
      await sleep(1);
      const chain = async (shop, index) => {
        await ctx.record("find", () => sleep(9 - 3 * index));
        return ctx.record("charge", () => shop);
      };
      return Promise.all(SHOPS.map(chain));
    });
    expect(receipts).toEqual(SHOPS);
  });

  test("are not refused in a run that cannot be replayed", async () => {
    const charge = (ctx) => sleep(1).then(() => ctx.record("charge", () => 1));
    const flow = line({ only: async (_s, ctx) => ({ all: await Promise.all([charge(ctx), charge(ctx)]) }) });
    expect((await flow.run({})).state.all).toEqual([1, 1]);
  });
});

describe("a pause that is caught", () => {
  const run = (only) =>
    line({ only }, { policies: { only: { maxAttempts: 3, backoffMs: 0 } } }).run({}, { store: memoryStore() });
  const swallow = (ctx) => confirm(ctx).catch(() => false);

  test.each([
    ["a node", async (_s, ctx) => ({ ok: await swallow(ctx) })],
    ["a node that throws another error", (_s, ctx) => confirm(ctx).catch(() => Promise.reject(new Error("No")))],
    ["a record", (_s, ctx) => ctx.record("approve", () => swallow(ctx))],
    ["a scope", (_s, ctx) => ctx.scope("approve", swallow)],
    ["an item", each({ items: () => [1], run: (_item, _s, ctx) => swallow(ctx), into: "all" })],
  ])("in %s fails the run, and names the fix", async (_, only) => {
    expect(await failure(run(only))).toMatchObject({
      code: "invalid_workflow",
      message: expect.stringMatching(/isPause/),
    });
  });

  test.each([
    ["as it is", (error) => (isPause(error) ? Promise.reject(error) : false)],
    ["as a cause", (cause) => Promise.reject(new Error("Asking failed", { cause }))],
  ])("and thrown on %s pauses the run", async (_, onError) => {
    expect((await run((_s, ctx) => confirm(ctx).catch(onError))).status).toBe("paused");
  });
});

/** An error class from before `extends`. */
function OldStyle() {}

describe("a caught error", () => {
  async function branchAfterPause(thrown, choose) {
    const store = memoryStore();
    let tries = 0;
    const flow = line({
      only: async (_s, ctx) => {
        const branch = await ctx.record("card", () => Promise.reject(thrown(++tries))).catch(choose);
        await confirm(ctx);
        return { branch };
      },
    });
    const { id } = await flow.run({}, { store });
    const outcome = await flow.resume(id, { store, answer: true }).then(
      ({ state }) => state.branch,
      (error) => error,
    );
    return { outcome, tries, status: (await store.load(id)).status };
  }

  test("is an instance of the same classes, and has the values of their getters", async () => {
    class PaymentError extends RangeError {
      get isFinal() {
        return true;
      }
    }
    class Declined extends PaymentError {}
    class Expired extends PaymentError {}
    const Namesake = class Declined extends Error {};
    const classes = [Declined, PaymentError, RangeError, Error, Expired, Namesake, TypeError];
    const { outcome } = await branchAfterPause(
      () => new Declined("No funds"),
      (error) => [error.isFinal, ...classes.map((type) => error instanceof type)],
    );
    expect(outcome).toEqual([true, true, true, true, true, false, false, false]);
    expect([new Declined() instanceof Expired, {} instanceof Error, null instanceof Error]).toEqual([
      false,
      false,
      false,
    ]);
  });

  test("whose lost field the catch reads is not tried again, and the run fails", async () => {
    const withResponse = () => Object.assign(new Error("402"), { response: new Response(null, { status: 402 }) });
    const { outcome, tries } = await branchAfterPause(withResponse, (error) => error.response.headers);
    expect([outcome.code, tries]).toEqual(["incompatible_run", 1]);
    expect(outcome.message).toMatch(/"response.headers"/);
  });

  test("whose class cannot be recognised is refused until it is registered", async () => {
    OldStyle.prototype = Object.create(Error.prototype, { constructor: { value: OldStyle } });
    const { outcome, status } = await branchAfterPause(
      () => new OldStyle(),
      (error) => error instanceof OldStyle,
    );
    expect([outcome.message, status]).toEqual([expect.stringContaining('registerErrorClass("OldStyle"'), "paused"]);
  });
});
