// Takes two runs through every operation of a store, and makes each call to the database fail in turn.
import { runQueue } from "loopwright";
import { expect, test } from "vitest";
import { z } from "zod";
import { confirm, line } from "../engine/build.ts";

/** Each operation, what a second store must show once it has reported success, and how to finish it after an error. */
function operationsOn(store, witness, name, effects) {
  const act = (ctx, what) => ctx.record(what, ({ key }) => effects.push(`${what} ${key}`) && what);
  const flow = line(
    {
      order: async (_s, ctx) => ({ reserved: await act(ctx, "reserve"), ok: await confirm(ctx) }),
      ship: async (_s, ctx) => ({
        parcel: await ctx.waitFor("parcel", { schema: z.string() }),
        paid: await act(ctx, "pay"),
      }),
    },
    { name },
  );
  const [id, other, queue] = [`${name}-1`, `${name}-2`, runQueue(store)];
  const statusOf = async (id) => (await witness.load(id))?.status;
  const hasStatus = (id, status) => async () => (await statusOf(id)) === status;
  const takeOver = (more?) => flow.resume(id, { store, takeOver: true, ...more });
  const reading = (read, wanted) => ({ run: async () => expect(await read()).toMatchObject(wanted) });

  return {
    run: {
      run: () => flow.run({}, { id, store }),
      isStored: hasStatus(id, "paused"),
      finish: async () => ((await statusOf(id)) ? takeOver() : flow.run({}, { id, store })),
    },
    signal: {
      run: async () => expect(await queue.signal(id, "parcel", "here", { key: "once" })).toEqual({ status: "stored" }),
      isStored: async () => (await witness.backend.readSignals(id, 0)).length === 1,
    },
    requeue: {
      run: () => queue.requeue(flow, id, { answer: true }),
      isStored: hasStatus(id, "queued"),
      finish: () => takeOver().then(() => queue.requeue(flow, id, { answer: true })),
    },
    due: reading(() => store.backend.due({ workflows: [name], now: Date.now() + 1000, limit: 5 }), [{ id }]),
    take: { run: () => queue.take(flow, id), isStored: hasStatus(id, "done"), finish: () => takeOver() },
    load: reading(() => store.load(id), { state: { reserved: "reserve", ok: true, parcel: "here", paid: "pay" } }),
    add: { run: () => queue.add(flow, {}, { id: other }), isStored: hasStatus(other, "queued") },
    claim: { run: () => store.backend.claim(other, "owner", undefined), isStored: hasStatus(other, "running") },
    renew: {
      run: () => store.backend.renew(other, "owner", { steps: 7, usage: {} }),
      isStored: async () => (await witness.list({ id: other }))[0].steps === 7,
    },
    cancel: { run: async () => expect(await queue.cancel(other)).toBe(true), isStored: hasStatus(other, "aborted") },
    list: reading(() => store.list({ workflow: name }), [{ id: other }, { id }]),
    count: reading(() => store.backend.count({ workflow: name }), { done: 1, aborted: 1 }),
    workflows: reading(() => store.backend.workflows(), [name]),
    advance: {
      run: async () => expect(await store.backend.advance(name, 5)).toBeUndefined(),
      isStored: async () => (await witness.backend.advance(name, 0)) === 5,
    },
    prune: {
      run: async () => expect((await store.prune({ workflow: name })).sort()).toEqual([id, other]),
      isStored: async () => (await witness.list({ workflow: name })).length === 0,
      finish: () => store.prune({ workflow: name }),
    },
  };
}

/**
 * `open(fault, isChosen)` gives `{ store, witness }` on one empty database. It asks `isChosen()` at each call that
 * `store` makes to the database, and makes that call fail if so. The calls of `witness` never fail.
 */
export function failureSuite(backend, faults, open) {
  test.each(faults)(
    `${backend}: what was reported as stored is stored, and the store goes on working: %s`,
    async (fault) => {
      let callsLeft = 0;
      let isArmed = false;
      const { store, witness } = await open(fault, () => isArmed && callsLeft-- === 0);
      const problems = [];
      let chosen = 0;

      for (; ; chosen++) {
        callsLeft = chosen;
        const effects = [];
        for (const [name, operation] of Object.entries(operationsOn(store, witness, `flow${chosen}`, effects))) {
          const { run, isStored, finish = run } = operation;
          isArmed = true;
          const error = await run().then(
            () => undefined,
            (thrown) => thrown,
          );
          isArmed = false;
          // The backend's own methods throw what the database threw.
          if (error && error.code !== "store_failed" && !error.isInjected && !/SQLITE_/.test(error.code)) {
            problems.push(`call ${chosen}, in ${name}: ${error.message}`);
          }
          if (error && !(await isStored?.())) await finish();
          if (isStored) expect(await isStored(), `call ${chosen}: ${name} is stored`).toBe(true);
        }
        // Only a record whose result was lost runs again, and then with the same key.
        expect([new Set(effects).size, effects.length <= 3], `call ${chosen}: ${effects}`).toEqual([2, true]);
        if (callsLeft >= 0) break;
      }
      expect(problems).toEqual([]);
      expect(chosen).toBeGreaterThan(25);
    },
    240_000,
  );
}

export const injected = (message, fields) => Object.assign(new Error(message), { isInjected: true, ...fields });
