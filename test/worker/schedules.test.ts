import { memoryStore } from "loopwright";
import { startWorker } from "loopwright/worker";
import { expect, test } from "vitest";
import { z } from "zod";
import { eventually, setUp, single } from "./setup.ts";

const workflow = single(({ n }) => n);
const workflows = [workflow];
const ticksIn = async (store) => (await store.list()).map(({ id }) => id.split("@")[1]).sort();

/** A worker looks at its schedules before `startWorker` resolves, so starting and stopping one is a single look. */
const lookOnce = async ({ work }, schedule) =>
  (await work({ workflows, schedules: [{ name: "s", workflow, ...schedule }] })).stop();

test("three workers start one run for each tick, in the schedule's time zone and with its input", async () => {
  const { work, clock, store, reaches, errors } = setUp({ start: "2027-01-04T07:00:00Z" });
  const input = (tick) => ({ n: tick.getUTCDate() });
  const schedules = [{ name: "digest", workflow, cron: "0 9 * * *", timezone: "Europe/Berlin", input, user: "u1" }];
  await Promise.all([1, 2, 3].map(() => work({ workflows, schedules })));
  clock.advance("1h");
  expect(await reaches("single.digest@2027-01-04T08:00:00Z", "done")).toMatchObject({ user: "u1", state: { out: 4 } });
  clock.advance("1d");
  expect((await reaches("single.digest@2027-01-05T08:00:00Z", "done")).state.out).toBe(5);
  expect([(await store.list()).length, errors]).toEqual([2, []]);
});

test("two workflows on one store may each have a schedule of the same name", async () => {
  const { work, clock, reaches } = setUp();
  const both = [workflow, single(() => 2, { name: "other" })];
  await work({ workflows: both, schedules: both.map((own) => ({ name: "s", workflow: own, cron: "0 9 * * *" })) });
  clock.advance("1h");
  expect((await reaches("single.s@2027-01-04T09:00:00Z", "done")).state.out).toBe(0);
  expect((await reaches("other.s@2027-01-04T09:00:00Z", "done")).state.out).toBe(2);
});

test("a new schedule makes up nothing, and after downtime the last tick runs and the others are reported once", async () => {
  const place = setUp({ start: "2027-01-04T08:00:30Z" });
  await lookOnce(place, { cron: "* * * * *" });
  expect(await ticksIn(place.store)).toEqual([]);
  place.clock.advance("365d");
  await Promise.all([1, 2, 3].map(() => lookOnce(place, { cron: "* * * * *" })));
  expect(await ticksIn(place.store)).toEqual(["2028-01-04T08:00:00Z"]);
  expect(place.errors).toEqual([
    expect.stringMatching(/no run for its ticks from 2027-01-04T08:01:00Z to 2028-01-04T07:59:00Z.*"catchUp"/),
  ]);
});

test.each([
  [Infinity, [4, 5, 6], []],
  [3, [4, 5, 6], []],
  [2, [5, 6], [expect.stringContaining("no run for its tick at 2027-01-04T09:00:00Z")]],
])("after three missed days, a catchUp of %s runs those of days %j", async (catchUp, days, errors) => {
  const place = setUp();
  const schedule = { cron: "0 9 * * *", catchUp, input: (tick) => ({ n: tick.getUTCDate() }) };
  await lookOnce(place, schedule);
  place.clock.advance("3d");
  await lookOnce(place, schedule);
  const runs = await Promise.all((await place.store.list()).map(({ id }) => place.store.load(id)));
  expect([runs.map(({ state }) => state.n).sort(), place.errors]).toEqual([days, errors]);
});

test("skipIfRunning reports the ticks that come while the last run waits, and goes on once that has ended", async () => {
  const { work, clock, store, queue, reaches, errors } = setUp();
  const waiting = single((_, ctx) => ctx.waitFor("go", { schema: z.null() }));
  const schedules = [{ name: "s", workflow: waiting, cron: "0 * * * *", skipIfRunning: true }];
  await Promise.all([1, 2].map(() => work({ workflows: [waiting], schedules })));
  clock.advance("1h");
  const { id } = await reaches("single.s@2027-01-04T09:00:00Z", "paused");
  clock.advance("1h");
  await eventually(() => expect(errors).toHaveLength(1));
  await queue.signal(id, "go");
  await reaches(id, "done");
  clock.advance("1h");
  await reaches("single.s@2027-01-04T11:00:00Z", "paused");
  expect(await ticksIn(store)).toEqual(["2027-01-04T09:00:00Z", "2027-01-04T11:00:00Z"]);
  expect(errors).toEqual([
    `Schedule "s" started no run for its tick at 2027-01-04T10:00:00Z. Run "${id}" has not ended.`,
  ]);
});

test("a tick whose run was pruned does not start again, and a changed cron line makes up nothing", async () => {
  const place = setUp();
  await lookOnce(place, { cron: "0 9 * * *" });
  place.clock.advance("2h");
  await place.work({ workflows, schedules: [{ name: "s", workflow, cron: "0 9 * * *" }] });
  await eventually(async () => expect(await place.store.prune()).toHaveLength(1));
  await lookOnce(place, { cron: "0 9 * * *" });
  await lookOnce(place, { cron: "30 9 * * *" });
  expect(await ticksIn(place.store)).toEqual([]);
});

test.each([
  ["skipped in Berlin", "Europe/Berlin", "30 2 * * *", "2027-03-27T22:00Z", "2027-03-28T01:00:00Z"],
  ["repeated in Berlin", "Europe/Berlin", "30 2 * * *", "2027-10-30T22:00Z", "2027-10-31T00:30:00Z"],
  ["skipped in New York", "America/New_York", "30 2 * * *", "2027-03-14T04:00Z", "2027-03-14T07:00:00Z"],
  ["repeated in New York", "America/New_York", "30 1 * * *", "2027-11-07T03:00Z", "2027-11-07T05:30:00Z"],
])("the hour that is %s starts one run", async (_, timezone, cron, start, tick) => {
  const place = setUp({ start });
  for (let looks = 0; looks < 24; looks++) {
    await lookOnce(place, { cron, timezone });
    place.clock.advance("15m");
  }
  expect(await ticksIn(place.store)).toEqual([tick]);
});

test("an input function that fails is reported once, and its tick is not lost", async () => {
  const { work, clock, reaches, errors } = setUp();
  let calls = 0;
  const input = async () => (++calls < 3 ? Promise.reject(new Error("No rates yet.")) : {});
  await work({ workflows, schedules: [{ name: "s", workflow, cron: "0 9 * * *", input }] });
  clock.advance("1h");
  await reaches("single.s@2027-01-04T09:00:00Z", "done");
  expect(errors).toEqual(['Schedule "s" cannot start its run. No rates yet.']);
});

test.each([
  [{ cron: "every day" }, /such as "0 9 \* \* MON-FRI".*"every day" cannot be used/],
  [{ cron: "61 * * * *" }, /minute: 61/],
  [{ cron: "0 0 31 2 *" }, /no date to come/],
  [{ cron: "2099-01-01T09:00:00" }, /"cron" must be/],
  [{ cron: undefined }, /"cron" must be/],
  [{ timezone: "Berlin" }, /such as "Europe\/Berlin".*it is "Berlin"/],
  [{ timezone: "BST" }, /a full name/],
  [{ timezone: "EST" }, /a full name/],
  [{ timezone: "Europe/Atlantis" }, /a full name/],
  [{ cron: "0 12 * * ? *" }, /AWS and Quartz/],
  [{ cron: "0 0 9 ? * 2" }, /AWS and Quartz/],
  [{ catchUp: 0 }, /"catchUp" must be/],
  [{ catchUp: 2, skipIfRunning: true }, /one run at a time/],
  [{ timeZone: "UTC" }, /Did you mean "timezone"/],
  [{ name: "" }, /"name" must be/],
  [{ name: "first" }, /different from/],
  [{ workflow: single(() => 1) }, /one of the worker's "workflows"/],
  [{ input: { n: "one" } }, /Schedule "s" cannot start its run.*\bn\b/s],
  [{ maxSteps: 0 }, /"maxSteps" must be/],
])("a bad schedule is an error at the start (%#)", async (fields, message) => {
  const good = { name: "s", workflow, cron: "0 9 * * *" };
  const schedules = [
    { ...good, name: "first" },
    { ...good, ...fields },
  ];
  await expect(startWorker({ store: memoryStore(), workflows, schedules })).rejects.toThrow(message);
});
