import { join } from "node:path";
import { memoryStore } from "loopwright";
import { sqliteStore } from "loopwright/sqlite";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { calling, connect, folder, newOverHttp, newOverStdio, oldWith, use } from "./setup.ts";

/** Each use has a connection and an agent of its own, as another process would. */
function acrossPauses(entry, calls) {
  const store = sqliteStore(join(folder(), "runs.db"));
  onTestFinished(() => store.close());
  async function withAgent(work) {
    const { capabilities, close } = await connect({ s: entry });
    return work(calling(capabilities, calls)).finally(close);
  }
  return {
    run: () => withAgent((agent) => agent.run("Go", { id: "run", store })),
    async resume({ answer, answers }) {
      const [{ id }] = (await store.load("run")).questions;
      return withAgent((agent) => agent.resume("run", { store, answers: answers ?? { [id]: answer } }));
    },
  };
}
const prompts = ({ questions }) => questions.map(({ prompt }) => prompt.replace('MCP server "s" asks: ', ""));

describe("on the new revision", () => {
  test("a request for input is answered in process, round after round", async () => {
    const { capabilities } = await connect({ s: newOverStdio() });
    const onQuestion = vi.fn(({ data }) => (data.url ? true : { seat: "window" }));
    expect((await use(capabilities, "s__book", {}, { onQuestion })).result).toBe("hold 1, window, accept");
    expect(onQuestion.mock.calls.map(([question]) => question)).toMatchObject([
      { name: "mcp_input", prompt: 'MCP server "s" asks: Which seat?', data: { server: "s", tool: "book" } },
      { prompt: expect.stringContaining("Open https://pay.invalid/1"), schema: { type: "boolean" } },
    ]);
    expect((await use(capabilities, "s__book", {}, { onQuestion: () => false })).result).toBe("declined");
    expect((await use(capabilities, "s__book")).error).toMatch(/Which seat\?\nThe call was cancelled/);
  });

  test("a resume goes on from the server's state, repeating no round", async () => {
    const { url, world } = await newOverHttp();
    const { run, resume } = acrossPauses({ url }, { tool: "s__book" });
    expect(prompts(await run())).toEqual(["Which seat?"]);
    await expect(resume({ answer: { seat: "roof" } })).rejects.toMatchObject({ code: "invalid_answer" });
    expect((await resume({ answer: { seat: "aisle" } })).status).toBe("paused");
    expect((await resume({ answer: true })).toolCalls[0].result).toBe("hold 1, aisle, accept");
    expect(world.holds).toBe(1);
  });

  test("when that state has expired, the call starts again with the answers that it has", async () => {
    const { url, world } = await newOverHttp();
    const { run, resume } = acrossPauses({ url }, { tool: "s__book" });
    await run();
    await resume({ answer: { seat: "aisle" } });
    world.oldestHold = 2;
    expect((await resume({ answer: true })).toolCalls[0].result).toBe("hold 2, aisle, accept");
  });

  test("an answer is not used for a question that has changed since", async () => {
    const { url, world } = await newOverHttp();
    const { run, resume } = acrossPauses({ url }, { tool: "s__buy" });
    expect(prompts(await run())).toEqual(["Pay 10?"]);
    world.price = 99;
    expect(prompts(await resume({ answer: { sure: true } }))).toEqual(["Pay 99?"]);
    expect((await resume({ answer: { sure: true } })).toolCalls[0].result).toBe("paid 99");
  });

  test("a server that has gone by the time of the answer gives the model an error", async () => {
    const { url, stop } = await newOverHttp();
    const store = memoryStore();
    const agent = calling((await connect({ s: { url } })).capabilities, { tool: "s__buy" });
    const { id } = await agent.run("Go", { store });
    await stop();
    const { toolCalls } = await agent.resume(id, { store, answer: { sure: true } });
    expect(toolCalls[0].error).toMatch(/"s" failed on buy.*connection to http.* failed/);
  });
});

describe("on an old revision", () => {
  const ask = (message, more) => ({ tool: "s__ask", args: { message, ...more } });

  test("the time that a person takes does not count towards the timeout", async () => {
    const { capabilities } = await connect({ s: oldWith(["ask"]) });
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const onQuestion = () => vi.advanceTimersByTimeAsync(3_600_000).then(() => ({ word: "late" }));
    expect((await use(capabilities, "s__ask", { message: "Q" }, { onQuestion })).result).toBe("Q late");
  });

  test.each([true, false])(
    "after a pause, a destructive tool is called again only if a person says so: %s",
    async (again) => {
      const entry = { ...oldWith(["ask"]), destructive: true };
      const { run, resume } = acrossPauses(entry, ask("Q"));
      await run();
      expect(prompts(await resume({ answer: true }))).toEqual(["Q"]);
      expect(prompts(await resume({ answer: { word: "yes" } }))[0]).toMatch(/Call it again\?/);
      const [{ result, error }] = (await resume({ answer: again })).toolCalls;
      expect(result ?? error).toMatch(again ? /^Q yes$/ : /was not made again/);
    },
  );

  test("a pause cancels the call, and a resume on a new server gives it the answer", async () => {
    const store = memoryStore();
    const first = await connect({ s: oldWith(["ask", "cancelled"]) });
    const paused = await calling(first.capabilities, ask("Q")).run("Go", { store });
    expect(prompts(paused)).toEqual(["Q"]);
    expect((await use(first.capabilities, "s__cancelled")).result).toBe("1");

    const second = await connect({ s: oldWith(["ask"]) });
    const done = await calling(second.capabilities, ask("Q")).resume(paused.id, { store, answer: { word: "yes" } });
    expect(done.toolCalls[0].result).toBe("Q yes");
  });

  test("of calls made together, only those that ask are paused, and each gets its own answer", async () => {
    const calls = [{ tool: "s__slow", args: { ticks: 2 } }, ask("A"), ask("B")];
    const { run, resume } = acrossPauses(oldWith(["ask", "slow"]), calls);
    const paused = await run();
    expect(prompts(paused).sort()).toEqual(["A", "B"]);
    const answers = Object.fromEntries(
      paused.questions.map(({ id, prompt }) => [id, { word: `for ${prompt.at(-1)}` }]),
    );
    const { toolCalls } = await resume({ answers });
    expect(toolCalls.map(({ result }) => result)).toEqual(["finished", "A for A", "B for B"]);
  });

  test("a question never goes to another run that shares the server", async () => {
    const { capabilities } = await connect({ s: oldWith(["ask", "slow"]) });
    const bystander = vi.fn(() => false);
    const [, asker] = await Promise.all([
      use(capabilities, "s__slow", { ticks: 2 }, { onQuestion: bystander }),
      use(capabilities, "s__ask", { message: "Mine" }, { onQuestion: () => ({ word: "too" }) }),
    ]);
    expect(asker.result).toBe("Mine too");

    const both = ["A", "B"].map((message) =>
      use(capabilities, "s__ask", { message, together: 2 }, { onQuestion: bystander }),
    );
    for (const { error } of await Promise.all(both)) expect(error).toMatch(/several runs asked at once/);
    expect(bystander).not.toHaveBeenCalled();
  });
});
