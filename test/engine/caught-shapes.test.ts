// Whatever a record throws, the catch around it sees the same after a pause, or the run fails and says why.
import { memoryStore, registerErrorClass } from "loopwright";
import { expect, test } from "vitest";
import { z } from "zod";
import { confirm, line } from "./build.ts";

/** What `read` makes of the throw before a pause and after it, and all that was stored. */
async function readTwice(make, read) {
  const store = memoryStore();
  const seen = [];
  const a = async (_s, ctx) => {
    seen.push(await ctx.record("call", () => Promise.reject(make())).catch(read));
    await confirm(ctx);
  };
  const flow = line({ a });
  const { id } = await flow.run({}, { store });
  await flow.resume(id, { store, answer: true });
  return { seen, stored: JSON.stringify(await store.load(id)) };
}

class Declined extends Error {}
class Refusal {
  status = 402;
  reason = "a text that was not redacted";
}
registerErrorClass("Refusal", Refusal);

const withResponse = (response) => () => Object.assign(new Error("Not found"), { response });
const axiosLike = withResponse({ status: 404, data: { why: "gone" }, config: { data: "hunter2-body", adapter() {} } });

test.each([
  ["a DOMException", () => AbortSignal.abort().reason, (e) => [e instanceof DOMException, e.code], [true, 20]],
  ["a zod error", () => z.string().safeParse(1).error, (e) => e instanceof z.ZodError && e.issues.length, 1],
  ["an error known by its constructor", () => new Declined(), (e) => e.constructor.name, "Declined"],
  [
    "an object with a date",
    () => ({ status: 402, at: new Date() }),
    (e) => [e.status, e instanceof Error],
    [402, false],
  ],
  ["an instance that is no error", () => new Refusal(), (e) => e instanceof Refusal && e.status, 402],
  ["undefined", () => undefined, (e) => e === undefined, true],
  ["a plain response", axiosLike, (e) => [e.response.status, e.response.data.why], [404, "gone"]],
  ["a fetch response", withResponse(new Response("", { status: 410 })), (e) => e.response.status, 410],
])("%s means the same after a pause", async (_, make, read, meaning) => {
  expect((await readTwice(make, read)).seen).toEqual([meaning, meaning]);
});

test.each([
  ["at", () => ({ at: new Date() }), (e) => Boolean(e.at)],
  ["reason", () => new Refusal(), (e) => e.reason],
  ["response.config", axiosLike, (e) => Boolean(e.response.config)],
  ["Response", () => new Response(""), (e) => e instanceof Response],
])("a catch that needs the lost %s fails the run", async (lost, make, read) => {
  const refusal = { code: "incompatible_run", message: expect.stringContaining(`"${lost}"`) };
  await expect(readTwice(make, read)).rejects.toMatchObject(refusal);
});

test("the request inside a response is not stored", async () => {
  expect((await readTwice(axiosLike, () => 1)).stored).not.toContain("hunter2-body");
});
