// What a server, a worker and the inspector tell of a failure that holds secrets.
import { inspect as show } from "node:util";
import { memoryStore, runQueue } from "loopwright";
import { startWorker } from "loopwright/worker";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { start } from "../inspector/server.ts";
import { single } from "./flows.ts";
import { serve, until } from "./setup.ts";

const flow = single(() => {});

beforeEach(() => {
  vi.stubEnv("SHOP_API_KEY", "planted-in-env");
  return vi.unstubAllEnvs;
});

/** `deps` fails before there is a run, so the engine never sees this error. */
function deps() {
  const cause = Object.assign(new Error("401 for planted-in-env"), { headers: { authorization: "planted-in-header" } });
  throw new Error("No way to postgres://app:planted-in-url@db.invalid with planted-in-env", { cause });
}

function expectNoSecret(told) {
  expect(show(told, { depth: 9 })).toContain("No way to postgres://app:");
  expect(show(told, { depth: 9 })).not.toContain("planted");
}

test("a server's onError", async () => {
  const { post, errors } = serve(flow, { deps });
  expectNoSecret([await post("/runs", {}), errors]);
});

test("a worker's onError", async () => {
  const [store, errors] = [memoryStore(), []];
  await runQueue(store).add(flow, {});
  onTestFinished((await startWorker({ workflows: [flow], store, deps, onError: (error) => errors.push(error) })).stop);
  await until(() => expect(errors).toHaveLength(1));
  expectNoSecret(errors);
});

test("the inspector's refusal", async () => {
  const { post } = await start({ workflow: flow, deps });
  expectNoSecret(await (await post("start", { input: {} })).text());
});
