// Time is simulated here, except in the test of mockServer.
import { createHash } from "node:crypto";
import { model } from "loopwright/nodes";
import { afterEach, describe, expect, test, vi } from "vitest";
import { chunk, fails, hello, providersFile, says, serve, stream, wired } from "./setup.ts";

afterEach(() => vi.useRealTimers());

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const busy = (headers = { "retry-after": "1" }) => fails(429, { error: { message: "Slow down" } }, headers);
let servers = 0;

/** A server of its own, whose `answer` gets the time and the request's number. `times` has when each request came. */
async function simulate(answer) {
  await wired([]).ask(hello);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  const start = performance.now();
  const times = [];
  const name = `http://limits${++servers}.test#m`;
  const fetch = async () => answer(performance.now() - start, times.push(performance.now() - start));
  const connect = (options) => model(name, { fetch, prices: { input: 0, output: 0 }, ...options });
  return { times, connect };
}

/** Lets simulated time pass until the calls have settled. */
async function settle(calls) {
  let outcomes = null;
  Promise.allSettled(calls).then((all) => (outcomes = all));
  while (!outcomes) {
    await new Promise(setImmediate);
    await vi.advanceTimersToNextTimerAsync();
  }
  return outcomes.map(({ value, reason }) => value ?? reason);
}
const many = (count, call) => Array.from({ length: count }, call);

describe("a limit", () => {
  test("spaces the requests of every caller of that model, and the lowest holds", async () => {
    const { times, connect } = await simulate(() => says("ok"));
    const callers = [
      connect({ limit: { requestsPerMinute: 60 } }),
      connect({ limit: { requestsPerMinute: 600 } }),
      connect(),
    ];
    await settle(callers.map((ask) => ask(hello)));
    expect(times).toEqual([0, 1020, 2040]);
  });

  test("makes up for timers that fire late, but never passes a second's share", async () => {
    const { times, connect } = await simulate(() => says("ok"));
    const onTime = setTimeout;
    vi.stubGlobal("setTimeout", (fire, ms) => onTime(fire, ms + 100));
    const ask = connect({ limit: { requestsPerMinute: 1200 } });
    await settle(many(60, () => ask(hello))).finally(() => vi.unstubAllGlobals());
    expect(times.at(-1)).toBeLessThan(3600);
    expect(Math.min(...times.slice(20).map((time, index) => time - times[index]))).toBeGreaterThan(1000);
  });

  test("caps the requests under way, and a failure frees its place", async () => {
    const { times, connect } = await simulate((_, n) => sleep(100).then(() => (n === 1 ? fails(400, {}) : says("ok"))));
    const ask = connect({ limit: { concurrent: 2 } });
    await settle(many(5, () => ask(hello)));
    expect(times).toEqual([0, 0, 100, 100, 200]);
  });

  test("counts the tokens that were really used, and lets an oversized request go alone", async () => {
    const usage = { prompt_tokens: 400, completion_tokens: 100 };
    const { times, connect } = await simulate(() => stream({ ...chunk({ content: "ok" }, "stop"), usage }));
    const ask = connect({ limit: { tokensPerMinute: 1000, concurrent: 1 } });
    await settle([...many(3, () => ask(hello)), ask({ ...hello, settings: { maxTokens: 5000 } })]);
    expect(times).toEqual([0, 0, 60_000, 120_000]);
  });

  test("lets an aborted call leave the queue, and leaves no timer", async () => {
    const { times, connect } = await simulate(() => says("ok"));
    const ask = connect({ limit: { requestsPerMinute: 1 } });
    const stop = new AbortController();
    setTimeout(() => stop.abort("Stop"), 10);
    expect((await settle([ask(hello), ask({ ...hello, signal: stop.signal })]))[1]).toBe("Stop");
    expect([times.length, vi.getTimerCount()]).toEqual([1, 0]);
  });

  test("comes from providers.json, for a provider or for one model", async () => {
    const { times, connect } = await simulate(() => says("ok"));
    const baseUrl = `http://limits${servers}.test`;
    providersFile({
      mine: {
        "base-url": baseUrl,
        limit: { requestsPerMinute: 1 },
        models: { m: { limit: { requestsPerMinute: 60 } } },
      },
    });
    model("mine/m");
    await settle(many(2, () => connect()(hello)));
    expect(times).toEqual([0, 1020]);
  });

  test("in providers.json still holds beside another in the code", async () => {
    const { times, connect } = await simulate(() => says("ok"));
    providersFile({ mine: { "base-url": `http://limits${servers}.test`, limit: { requestsPerMinute: 60 } } });
    model("mine/m", { limit: { concurrent: 5 } });
    await settle(many(2, () => connect()(hello)));
    expect(times).toEqual([0, 1020]);
  });

  test.each([
    [{ requestsPerSecond: 1 }, "requestsPerMinute"],
    [{ concurrent: 1.5 }, '"concurrent" must be a whole number from 1'],
    [{ tokensPerMinute: "9" }, 'it is "9"'],
    [5, '"limit" must be an object'],
  ])("of %j is refused", (limit, words) => {
    expect(() => model("ollama/m", { limit })).toThrow(words);
    providersFile({ ollama: { limit } });
    expect(() => model("ollama/m")).toThrow(words);
  });
});

describe("a 429", () => {
  test("holds back a caller that did not get it", async () => {
    const { times, connect } = await simulate((_, n) => (n === 1 ? busy() : says("ok")));
    await settle([connect()(hello), sleep(100).then(() => connect()(hello))]);
    expect(times).toEqual([0, 1000, 1000]);
  });

  test.each([
    [[{ error: { code: 429, message: "Slow", details: [{}, { retryDelay: "7s" }] } }], 7000],
    [{ error: { message: "Please try again in 1m2.5s." } }, 62_500],
    [{ error: { message: "Try again in 250ms" } }, 250],
    [{ error: { message: "Please retry after 3 seconds." } }, 3000],
  ])("is waited out as long as its body says: %j", async (body, wait) => {
    const { times, connect } = await simulate((_, n) => (n === 1 ? fails(429, body) : says("ok")));
    await settle([connect({ maxRetryDelayMs: 1e6 })(hello)]);
    expect(times).toEqual([0, wait]);
  });

  test.each([
    ["a wait", undefined],
    ["no wait", {}],
  ])("that states %s loses no call, even with one retry", async (_, headers) => {
    const accepted = [];
    const { times, connect } = await simulate((now) => {
      if (now - (accepted.at(-5) ?? -1000) < 1000) return busy(headers);
      accepted.push(now);
      return says("ok");
    });
    const ask = connect({ maxRetries: 1 });
    const replies = await settle(many(60, () => ask(hello)));
    expect(replies.map((reply) => reply.message.content)).toEqual(Array(60).fill("ok"));
    // All 60 go at once before the first 429 is known. After that, few are refused.
    expect(times.length).toBeLessThan(60 + 55 + 20);
  });

  test("that is slow to arrive does not leave the rate low", async () => {
    const accepted = [];
    const { connect } = await simulate((now, n) => {
      if (now - (accepted.at(-10) ?? -1000) < 1000) return sleep(now === 0 ? n * 80 : 0).then(() => busy());
      accepted.push(now);
      return says("ok");
    });
    const ask = connect();
    let left = 120;
    await settle(
      many(20, async () => {
        while (left-- > 0) await ask(hello);
      }),
    );
    // The server takes 10 a second, so 40 need four seconds, and a wait of one more when the rate has risen too far.
    expect(accepted.at(-1) - accepted.at(-41)).toBeLessThan(5200);
  });

  test.each([1, 4, 32, 200])("that strikes 2%% of requests by chance hardly slows %i callers", async (callers) => {
    const isStruck = (n) => createHash("sha256").update(`${callers} ${n}`).digest().readUInt16BE() < 0.02 * 2 ** 16;
    const { connect } = await simulate((_, n) => (isStruck(n) ? busy() : sleep(250).then(() => says("ok"))));
    const [ask, started] = [connect(), performance.now()];
    const rounds = Math.max(4, Math.ceil(200 / callers));
    const outcomes = await settle(
      many(callers, async () => {
        for (let round = 0; round < rounds; round++) await ask(hello);
      }),
    );
    expect(outcomes.filter(Boolean)).toEqual([]);
    // One call may be unlucky twice, and waits a second each time.
    expect(performance.now() - started).toBeLessThan(1.3 * rounds * 250 + 2000);
  });

  test("that is a real limit costs a job little more than the limit itself does", async () => {
    const accepted = [];
    const { times, connect } = await simulate((now) => {
      if (now - (accepted.at(-10) ?? -1000) < 1000) return busy();
      accepted.push(now);
      return says("ok");
    });
    const ask = connect();
    await settle(
      many(15, async () => {
        for (let round = 0; round < 20; round++) await ask(hello);
      }),
    );
    // 300 calls at 10 a second need 29 seconds.
    expect(accepted).toHaveLength(300);
    expect(accepted.at(-1)).toBeLessThan(1.25 * 29_000);
    expect(times.length).toBeLessThan(1.2 * 300);
  });

  test("that was an outage leaves the queue slow for less than half a minute", async () => {
    const { connect } = await simulate((now) => (now < 2500 ? busy() : says("ok")));
    const [ask, started] = [connect({ maxRetries: 5 }), performance.now()];
    const replies = await settle(many(100, () => ask(hello)));
    expect(replies.filter(({ finish }) => finish === "stop")).toHaveLength(100);
    expect(performance.now() - started).toBeLessThan(30_000);
  });

  test("that never ends fails every call after its retries", async () => {
    const { times, connect } = await simulate(() => busy());
    const ask = connect();
    expect((await settle(many(5, () => ask(hello)))).map(({ reason }) => reason)).toEqual(Array(5).fill("rate_limit"));
    expect(times).toHaveLength(20);
  });
});

test("mockServer refuses requests past its rate, and says how long to wait", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  const { url } = await serve(() => "ok", { requestsPerSecond: 2 });
  async function post() {
    const response = await fetch(`${url}/chat/completions`, {
      method: "POST",
      body: JSON.stringify({ model: "m", ...hello }),
    });
    return `${response.status} ${response.headers.get("retry-after")}`;
  }
  expect([await post(), await post(), await post()]).toEqual(["200 null", "200 null", "429 1"]);
  vi.advanceTimersByTime(1000);
  expect(await post()).toBe("200 null");
});
