import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { stringify } from "csv-stringify/sync";
import { memoryStore, WorkflowError, workflow } from "loopwright";
import { answerQuestions, batch, forgetCheckedAnswers, learn, readTable, writeQuestions } from "loopwright/batch";
import { ModelError, structured, text } from "loopwright/nodes";
import { postgresStore } from "loopwright/postgres";
import { connectCluster, startWorker } from "loopwright/temporal";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { all, folder } from "../batch/setup.ts";
import { failure, gate } from "../engine/build.ts";
import { review, STEPS, tokens } from "./flows.mjs";
import { freePort, until } from "./servers.mjs";
import { startServers } from "./setup.ts";

const { postgres, temporal, openCluster } = await startServers();

/** What each run does in its record, by id. */
const plans = new Map();
const deps = { work: async (id, step, signal) => (await plans.get(id)?.(step, signal)) ?? `t${step}`, after() {} };
/** Its model fails for the `reason` in its input. With `caught`, the node goes on and fails of its own. */
const ask = text({ prompt: (state) => state.reason, into: "reply" });
const asking = workflow({
  name: "asking",
  state: z.object({ reason: z.string(), caught: z.boolean().optional(), reply: z.string().optional() }),
  start: "ask",
  nodes: {
    async ask(state, ctx) {
      try {
        return await ask(state, ctx);
      } catch (error) {
        throw state.caught ? new Error("Something else went wrong.") : error;
      }
    },
  },
  edges: { ask: "end" },
});
deps.model = ({ messages }) => {
  throw new ModelError("provider_error", "The provider said no.", { reason: messages.at(-1).content });
};
const twice = workflow({
  name: "twice",
  state: z.object({}),
  start: "ask",
  nodes: {
    async ask(_, ctx) {
      for (const name of ["small", "large"]) await ctx.ask(name, { prompt: "Pay?", schema: z.boolean() });
    },
  },
  edges: { ask: "end" },
});
const reading = workflow({
  name: "reading",
  state: z.object({ text: z.string(), n: z.int().optional() }),
  start: "read",
  nodes: {
    read: structured({
      schema: z.int(),
      prompt: (state) => state.text,
      model: ({ messages }) => messages.at(-1).content,
      review: { accuracy: 0.7, spotChecks: 0 },
      into: "n",
    }),
  },
  edges: { read: "end" },
});
const workflows = [review, tokens, asking, twice, reading];

// A worker takes seconds to start, so most tests share this one.
const url = await postgres.database();
const store = postgresStore(url, { leaseMs: 6000 });
const shared = { store, address: temporal.address };
const heard = [];
const worker = await startWorker({ ...shared, workflows, deps, onEvent: (event) => heard.push(event) });
const cluster = await connectCluster(shared);
afterAll(() => Promise.all([worker.stop(), cluster.close()]).then(store.close));

const starts = (id) => heard.filter(({ type, runId }) => type === "run.start" && runId === id).length;
const statusOf = async (id) => (await store.list({ id }))[0].status;
const endInTemporal = (id) =>
  until("its workflow closes", async () => {
    const { stdout } = await temporal.command("workflow", "describe", "-w", `loopwright/${id}`, "-o", "json");
    const status = JSON.parse(stdout).workflowExecutionInfo.status.split("_").at(-1);
    return status !== "RUNNING" && status;
  });

/** Makes a run's first try at step 1 wait until it is aborted. */
function stall(id) {
  const [entered, aborted] = [gate(), gate()];
  plans.set(id, async (step, signal) => {
    if (step !== 1) return;
    plans.delete(id);
    entered.open();
    await once(signal, "abort");
    aborted.open();
  });
  return { entered: entered.opened, aborted: aborted.opened };
}

describe("results", () => {
  test("a run gives what it gives in one process", async () => {
    const here = await review.run({ text: "hello" }, { id: "same" });
    const there = await cluster.run(review, { text: "hello" }, { id: "same" });
    const timeless = (result) => ({ ...result, trace: result.trace.map((entry) => ({ ...entry, ms: 0 })) });
    expect(timeless(there)).toEqual(timeless(here));
    expect(await cluster.result("same")).toEqual(there);
  });

  test("bad input, a taken id and a missing run are refused, and nothing is stored", async () => {
    await cluster.start(review, { text: "a" }, { id: "taken" });
    const errors = await Promise.all([
      failure(cluster.run(review, { txt: "a" }, { id: "bad" })),
      failure(cluster.run(review, { text: "a" }, { id: "bad", maxStep: 1 })),
      failure(cluster.run(review, { text: "a" }, { id: "bad", maxSteps: -1 })),
      failure(cluster.start(review, { text: "a" }, { id: "taken" })),
      failure(cluster.result("bad")),
      failure(cluster.cancel("bad")),
    ]);
    expect(errors.map(({ code }) => code)).toEqual([
      ...["invalid_input", "invalid_input", "invalid_input", "run_exists", "run_not_found", "run_not_found"],
    ]);
    expect(await store.list({ id: "bad" })).toEqual([]);
  });

  test("a node's failure is final, and comes back whole however long its message is", async () => {
    const text = `fail ${"x".repeat(3_000_000)}`;
    const error = await failure(cluster.run(review, { text }, { id: "fails" }));
    expect(error).toBeInstanceOf(WorkflowError);
    expect([error.code, error.node, error.message.endsWith(text)]).toEqual(["node_failed", "write", true]);
    expect(error.run.state.text === text).toBe(true);
    expect([await endInTemporal("fails"), starts("fails")]).toEqual(["FAILED", 1]);
  });

  test("limits reach the worker, and a resume can raise them", async () => {
    const spent = await failure(cluster.run(review, { text: "ask" }, { budget: { drafts: 0 } }));
    expect(spent.code).toBe("budget_exceeded");
    expect((await failure(cluster.resume(review, spent.run.id))).code).toBe("budget_exceeded");
    const error = await failure(cluster.run(tokens, {}, { id: "limited", maxSteps: 2 }));
    expect([error.code, error.run.trace.length]).toEqual(["step_limit", 2]);
    expect((await failure(cluster.resume(tokens, "limited"))).run.trace).toHaveLength(2);
    expect((await cluster.resume(tokens, "limited", { maxSteps: Infinity })).trace).toHaveLength(STEPS);
  });

  test("a workflow that the worker lacks, or has in another version, is refused and stays queued", async () => {
    const make = (name, version) =>
      workflow({ name, version, state: z.object({}), start: "a", nodes: { a() {} }, edges: { a: "end" } });
    const lacking = await failure(cluster.run(make("other", 1), {}, { id: "lacking" }));
    expect([lacking.code, lacking.message]).toEqual(["incompatible_run", expect.stringContaining("review, tokens")]);
    expect((await failure(cluster.run(make("review", 2), {}))).code).toBe("incompatible_run");
    expect(await statusOf("lacking")).toBe("queued");
  });

  test("the address and the namespace come from the variables that Temporal's own tools read", async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("TEMPORAL_ADDRESS", temporal.address);
    vi.stubEnv("TEMPORAL_NAMESPACE", "elsewhere");
    await expect(connectCluster({ store })).rejects.toThrow(`"elsewhere" of Temporal at ${temporal.address}`);
    await (await connectCluster({ store, namespace: "default" })).close();
  });

  test("a client whose store is not the worker's is told so", async () => {
    const stranger = await connectCluster({ ...shared, store: memoryStore() });
    onTestFinished(stranger.close);
    await expect(stranger.run(review, { text: "a" })).rejects.toThrow("Give clients and workers the same store");
  });

  test("a wrong key stops a batch, as it does in one process, and no other failure does", async () => {
    const inputs = [{ reason: "context" }, { reason: "auth", caught: true }, { reason: "auth" }, { reason: "auth" }];
    const rows = [];
    for await (const { status, error } of batch(asking, inputs, { store, cluster, concurrency: 1 }))
      rows.push(`${status} ${error.code}`);
    expect(rows).toEqual(["failed node_failed", "failed node_failed", "failed node_failed", "skipped auth"]);
  });

  test("workers and clients share checked answers, which pruning leaves", async () => {
    const [own, { path, file }] = [postgresStore(url), folder()];
    onTestFinished(() => own.close());
    const options = { store: own, cluster };
    const rows = () => all(batch(reading, [{ text: "1" }, { text: "2" }], options));
    const checked = async () => (await learn(reading, { store: own })).nodes[0].checked;
    expect(await rows()).toMatchObject([{ status: "paused" }, { status: "paused" }]);
    await writeQuestions(path("review.csv"), { store: own, workflow: "reading" });
    const sheet = await all(readTable(path("review.csv")));
    const answer = (text, answer) => {
      const row = { ...sheet.find((row) => row["data.text"] === text), answer, checked: "x" };
      return answerQuestions(reading, file("filled.csv", stringify([row], { header: true })), options);
    };
    expect([await answer("1", 1), await checked()]).toMatchObject([[{ answer: "taken", status: "done" }], 1]);

    const cases = Array.from({ length: 16 }, (_, n) => ({ input: { text: `${n + 10}` }, expected: { n: n + 10 } }));
    await learn(reading, { store: own, cases });
    expect((await cluster.run(reading, { text: "3" })).status).toBe("done");
    expect((await rows())[1]).toMatchObject({ status: "done", state: { n: 2 } });
    await answer("2", 22);
    expect((await rows())[1].state.n).toBe(22);

    const { id, questions } = await cluster.run(reading, { text: "four" }, { user: "ann" });
    await cluster.resume(reading, id, { answers: { [questions[0].id]: 4 } });
    expect(await forgetCheckedAnswers(own, { user: "ann" })).toMatchObject({ count: 1, runs: [id] });
    await own.prune({ workflow: "reading" });
    expect(await checked()).toBe(18);
  });

  test("an id of 500 characters outside ASCII works", async () => {
    const id = "検".repeat(500);
    expect(await cluster.run(review, { text: "a" }, { id })).toMatchObject({ id, status: "done" });
  });
});

describe("questions", () => {
  test("a paused run holds no worker, and a bad answer leaves it paused", async () => {
    const { id, questions } = await cluster.run(review, { text: "ask" });
    expect(await endInTemporal(id)).toBe("COMPLETED");
    expect((await failure(cluster.resume(review, id, { answer: 7 }))).code).toBe("invalid_answer");
    expect((await failure(cluster.resume(review, id, { answers: { nope: "a" } }))).code).toBe("invalid_answer");
    expect(await cluster.result(id)).toMatchObject({ status: "paused", questions });

    const { state } = await cluster.resume(review, id, { answers: { [questions[0].id]: "fine" } });
    expect(state.verdict).toBe("fine");
    expect((await failure(cluster.resume(review, id))).code).toBe("run_finished");
  });

  test("an answer given the moment that the store shows the pause is not lost", async () => {
    const answerAtOnce = async (_, n) => {
      const id = await cluster.start(review, { text: "ask" });
      while ((await statusOf(id)) !== "paused");
      return (await cluster.resume(review, id, { answer: `${n}` })).state.verdict;
    };
    expect(await Promise.all(Array.from({ length: 5 }, answerAtOnce))).toEqual(["0", "1", "2", "3", "4"]);
  });

  test("onQuestion answers on the way, and onEvent hears each stored event once", async () => {
    const events = [];
    const hooks = { onEvent: (event) => events.push(event), onQuestion: ({ prompt }) => `to ${prompt}` };
    const { id, state } = await cluster.run(review, { text: "ask" }, hooks);
    expect(state.verdict).toBe("to Well?");
    expect(events.map(({ seq }) => seq)).toEqual((await store.load(id)).events.map(({ seq }) => seq));
  });

  test("a bare answer that comes twice does not reach the next question", async () => {
    const { id } = await cluster.run(twice, {});
    const { questions } = await cluster.resume(twice, id, { answer: true });
    const error = await failure(cluster.resume(twice, id, { answer: true }));
    expect([error.code, error.message]).toEqual(["invalid_answer", expect.stringContaining(questions[0].id)]);
    expect(await cluster.result(id)).toMatchObject({ status: "paused", questions });
  });

  test("a run that paused in one process can be answered on the cluster", async () => {
    const { id } = await review.run({ text: "ask" }, { store });
    expect((await cluster.resume(review, id, { answer: "yes" })).state.verdict).toBe("yes");
  });
});

describe.concurrent("cancelling", () => {
  test("a running run is aborted on its worker, and can be resumed", async () => {
    const { entered, aborted } = stall("running");
    const waiting = failure(cluster.run(tokens, {}, { id: "running" }));
    await entered;
    expect(await cluster.cancel("running")).toBe(true);
    const error = await waiting;
    expect([error.code, error.run.state.tokens]).toEqual(["aborted", ["t0"]]);
    await aborted;
    expect([await cluster.cancel("running"), await statusOf("running")]).toEqual([false, "aborted"]);
    expect((await cluster.resume(tokens, "running")).state.tokens).toHaveLength(STEPS);
  });

  test("a paused run is aborted", async () => {
    const { id } = await cluster.run(review, { text: "ask" });
    expect(await cluster.cancel(id)).toBe(true);
    expect((await failure(cluster.result(id))).code).toBe("aborted");
  });

  test("the signal of run cancels the run, and the signal of result only ends the wait", async () => {
    const { entered } = stall("signalled");
    const stop = new AbortController();
    const running = failure(cluster.run(tokens, {}, { id: "signalled", signal: stop.signal }));
    await entered;
    expect((await failure(cluster.result("signalled", { signal: AbortSignal.timeout(200) }))).code).toBe("aborted");
    expect(await statusOf("signalled")).toBe("running");
    stop.abort();
    expect([(await running).code, await statusOf("signalled")]).toEqual(["aborted", "aborted"]);
  });

  test("Temporal's own cancel aborts the run", async () => {
    const { entered, aborted } = stall("by-temporal");
    const waiting = failure(cluster.run(tokens, {}, { id: "by-temporal" }));
    await entered;
    await temporal.command("workflow", "cancel", "-w", "loopwright/by-temporal");
    await aborted;
    expect([(await waiting).code, await statusOf("by-temporal")]).toEqual(["aborted", "aborted"]);
  });

  test("Temporal's own terminate stops the work and leaves the run queued", async () => {
    const { entered, aborted } = stall("terminated");
    const waiting = failure(cluster.run(tokens, {}, { id: "terminated" }));
    await entered;
    await temporal.command("workflow", "terminate", "-w", "loopwright/terminated");
    await aborted;
    expect([(await waiting).message, await statusOf("terminated")]).toEqual([
      expect.stringContaining("Resume"),
      "queued",
    ]);
  });
});

describe("with no worker", () => {
  test("a queued run is spared by prune, can be cancelled, and outlives its client", async () => {
    const { cluster, store } = await openCluster();
    const [doomed, kept] = [await cluster.start(tokens, {}), await cluster.start(tokens, {})];
    const waits = [failure(cluster.result(doomed)), failure(cluster.result(kept))];
    expect(await store.prune()).toEqual([]);
    await cluster.cancel(doomed);
    expect((await waits[0]).message).toContain("cancelled");
    await cluster.close();
    expect((await waits[1]).message).toContain("The run goes on");
    expect(await store.list({ id: kept })).toMatchObject([{ status: "queued" }]);
  });

  test("a second answer does not replace one that is waiting", async () => {
    const { cluster, store } = await openCluster();
    const { id } = await review.run({ text: "ask" }, { store });
    cluster.resume(review, id, { answer: "yes" }).catch(() => {});
    await until("it is queued", async () => (await store.list({ status: "queued" })).length);
    const second = cluster.resume(review, id, { answer: "no", signal: AbortSignal.timeout(20_000) });
    expect((await failure(second)).code).toBe("run_busy");
    expect((await review.resume(id, { store })).state.verdict).toBe("yes");
  });
});

describe("when a client loses Temporal", () => {
  /** A client whose way to Temporal can be cut and restored. */
  async function connectThroughRelay() {
    const sockets = [];
    const relay = createServer((near) => {
      const far = connect(Number(temporal.address.split(":")[1]), "127.0.0.1");
      sockets.push(
        near.on("error", () => {}),
        far.on("error", () => {}),
      );
      near.pipe(far).pipe(near);
    });
    const port = await freePort();
    const restore = () => once(relay.listen(port, "127.0.0.1"), "listening");
    function cut() {
      relay.close();
      for (const socket of sockets) socket.destroy();
    }
    await restore();
    const client = await connectCluster({ store, address: `127.0.0.1:${port}` });
    onTestFinished(() => client.close().then(cut));
    return { client, cut, restore };
  }

  test("it still gets a result, and sends a new run once Temporal is back", async () => {
    const { client, cut, restore } = await connectThroughRelay();
    const released = gate();
    plans.set("unheard", () => released.opened);
    const result = client.result(await client.start(tokens, {}, { id: "unheard" }));
    cut();
    const late = client.run(tokens, {});
    released.open();
    expect((await result).status).toBe("done");
    await restore();
    expect((await late).status).toBe("done");
  });

  test("closing it ends its calls with no uncaught error, and the stranded run can be resumed", async () => {
    const { client, cut } = await connectThroughRelay();
    cut();
    const sending = failure(client.start(tokens, {}, { id: "stranded" }));
    await until("it is queued", async () => (await store.list({ id: "stranded", status: "queued" })).length);
    // By then it is waiting to try again.
    await sleep(300);
    await client.close();
    expect((await sending).message).toMatch(/is stored, but.*Resume it/s);
    expect((await failure(cluster.result("stranded"))).message).toContain("Temporal is not working on it");
    expect((await cluster.resume(tokens, "stranded")).status).toBe("done");
  });
});

describe("workers", () => {
  // One test for both, since each worker takes seconds to start.
  test("one that stops hands back a run after its step or its grace, and a paused run of 10 MB outlives it", async () => {
    const { cluster, store, where } = await openCluster();
    const leaving = await startWorker({ ...where, store, workflows, deps, graceMs: 3000 });
    const [large, answer] = [`ask ${"é".repeat(10_000_000)}`, "v".repeat(10_000_000)];
    const paused = await cluster.run(review, { text: large });
    expect([paused.status, paused.questions.map(({ name }) => name)]).toEqual(["paused", ["verdict"]]);

    const [entered, released] = [gate(), gate()];
    const steps = [];
    plans.set("polite", async (step) => {
      if (steps.push(step) !== 2) return;
      entered.open();
      await released.opened;
    });
    const stuck = stall("stuck");
    const results = Promise.all(["polite", "stuck"].map((id) => cluster.run(tokens, {}, { id })));
    await Promise.all([entered.opened, stuck.entered]);

    const stopped = leaving.stop();
    setTimeout(released.open, 200);
    await stopped;
    expect(await store.list({ id: "polite" })).toMatchObject([{ status: "queued", steps: 2 }]);
    expect(await store.list({ id: "stuck" })).toMatchObject([{ status: "queued", steps: 1 }]);

    onTestFinished((await startWorker({ ...where, store, workflows, deps })).stop);
    expect((await results).map(({ trace }) => trace.length)).toEqual([STEPS, STEPS]);
    expect(steps).toEqual([0, 1, 2, 3, 4]);

    const { state, usage } = await cluster.resume(review, paused.id, { answer });
    expect([state.draft === large.toUpperCase(), state.verdict === answer, usage]).toEqual([true, true, { drafts: 1 }]);
    const history = await temporal.command("workflow", "show", "-w", `loopwright/${paused.id}`, "-o", "json");
    expect(history.stdout.length).toBeLessThan(20_000);
  });

  test("bad options, a wrong namespace and a wrong address each say what to fix", async () => {
    const refusals = [
      [{ taskQeue: "a" }, /taskQueue/],
      [{ store: undefined }, /"store" must be/],
      [{ address: "http://somewhere" }, /a host and a port/],
      [{ namespace: "nope" }, /namespace "nope".*not found/is],
      [{ address: `127.0.0.1:${await freePort()}` }, /Check the address/],
    ];
    for (const [options, message] of refusals) {
      await expect(connectCluster({ ...shared, ...options })).rejects.toThrow(message);
      await expect(startWorker({ ...shared, workflows, ...options })).rejects.toThrow(message);
    }
    await expect(startWorker({ ...shared, workflows: [] })).rejects.toThrow("one or more workflows");
  });
});
