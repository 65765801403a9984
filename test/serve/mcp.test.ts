// The official MCP client against serveMcp, in both revisions of the protocol.
import { PassThrough } from "node:stream";
import { Client } from "@modelcontextprotocol/client";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { memoryStore } from "loopwright";
import { serveMcp } from "loopwright/serve";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { clerk, OPEN, order, refund, single } from "./flows.ts";
import { gate, until } from "./setup.ts";

const accept = (content) => ({ action: "accept", content });
const asking = (schema, suggestion?) =>
  single(async (_, ctx) => ({ result: await ctx.ask("q", { prompt: "Which?", schema, suggestion }) }));

describe.each(["legacy", "auto"])("with version negotiation %s", (mode) => {
  /** `responses` are the user's, in order. Without them the client cannot show forms. */
  async function connect(workflows, options = {}, responses?) {
    const [stdin, stdout, store, forms, errors] = [new PassThrough(), new PassThrough(), memoryStore(), [], []];
    const onError = (error) => errors.push(error);
    const server = await serveMcp({ workflows, store, stdin, stdout, graceMs: 0, onError, ...options });
    const client = new Client(
      { name: "test", version: "1" },
      { capabilities: responses && { elicitation: {} }, versionNegotiation: { mode } },
    );
    if (responses) client.setRequestHandler("elicitation/create", ({ params }) => responses[forms.push(params) - 1]);
    // The transport is the same in both directions, so the server's also serves a client on two pipes.
    await client.connect(new StdioServerTransport(stdout, stdin));
    onTestFinished(() => client.close().then(server.close));
    expect(client.getNegotiatedProtocolVersion() >= "2026").toBe(mode === "auto");
    const { tools } = await client.listTools();
    const call = (name, args = {}, more?) => client.callTool({ name, arguments: args }, more);
    const run = async (name, args?) => (await call(name, args)).structuredContent;
    return { server, stdin, store, tools, call, run, forms, errors };
  }

  test("a workflow is listed and called, asks its question, reports progress and takes a signal", async () => {
    const { tools, call, run, forms } = await connect([order], OPEN, [accept({ answer: true })]);
    expect(tools.map(({ name }) => name)).toEqual(["order", "order_status", "order_signal"]);
    expect(tools[0]).toMatchObject({ description: "Orders something", inputSchema: { required: ["euros"] } });

    const progress = [];
    const paused = await call("order", { euros: 40 }, { onprogress: ({ message }) => progress.push(message) });
    expect(forms).toMatchObject([
      { message: "Pay €40?", requestedSchema: { properties: { answer: { type: "boolean" } } } },
    ]);
    expect(progress).toEqual(expect.arrayContaining(["confirm", "deliver"]));
    const { id, status, signals } = paused.structuredContent;
    expect([status, signals[0].name]).toEqual(["paused", "delivered"]);

    const done = await run("order_signal", { id, name: "delivered", body: { by: "boat" } });
    expect(done).toMatchObject({ status: "done", output: { receipt: "€40, delivered by boat" } });
    expect(await run("order_status", { id })).toEqual(done);
    expect(JSON.stringify([tools, paused, done])).not.toMatch(/SECRET|risk/);
  });

  test.each([
    ["a choice", z.enum(["a", "b"]), { answer: "b" }, "b"],
    ["a list of choices", z.array(z.enum(["a", "b"])), { answer: ["a"] }, ["a"]],
    ["an object", z.object({ n: z.int(), mail: z.email().optional() }), { n: 2 }, { n: 2 }],
    ["nested data, as JSON", z.object({ list: z.array(z.number()) }), { answer: '{"list":[1]}' }, { list: [1] }],
  ])("a form takes %s", async (_, schema, content, result) => {
    const { run } = await connect([asking(schema)], { answers: ["q"] }, [accept(content)]);
    expect((await run("single")).output).toEqual({ result });
  });

  test("a form is filled in with those parts of a suggestion that fit", async () => {
    async function fieldsOf(schema, suggestion) {
      const { run, forms } = await connect([asking(schema, suggestion)], { answers: ["q"] }, [{ action: "cancel" }]);
      await run("single");
      return forms[0].requestedSchema.properties;
    }
    const Ticket = z.object({ team: z.enum(["billing", "shipping"]), days: z.int() });
    const { team, days } = await fieldsOf(Ticket, { team: "shipping", days: "two" });
    expect([team.default, days.default]).toEqual(["shipping", undefined]);
    expect((await fieldsOf(z.array(z.int()), [1, 2])).answer.default).toBe("[1,2]");
  });

  test("an answer that does not fit is asked for again, with the reason", async () => {
    const flow = asking(z.number().refine((n) => n % 2 === 0, "must be even"));
    const { run, forms } = await connect([flow], { answers: ["q"] }, [accept({ answer: 1 }), accept({ answer: 2 })]);
    expect([(await run("single")).output, forms[1].message]).toEqual([
      { result: 2 },
      expect.stringContaining("must be even"),
    ]);
  });

  test("a closed form leaves the run paused, the status tool asks again, and declining is a no", async () => {
    const { run } = await connect([asking(z.boolean())], { answers: ["q"] }, [
      { action: "cancel" },
      { action: "decline" },
    ]);
    const { id, status } = await run("single");
    expect([status, (await run("single_status", { id })).output]).toEqual(["paused", { result: false }]);
  });

  test("a question is not asked unless it is named, and the client has forms", async () => {
    const unnamed = await connect([order], {}, []);
    expect([await unnamed.run("order", { euros: 1 }), unnamed.forms]).toMatchObject([
      { status: "paused", questions: [] },
      [],
    ]);
    const formless = await connect([order], OPEN);
    expect(await formless.run("order", { euros: 1 })).toMatchObject({
      status: "paused",
      questions: [{ name: "confirm" }],
    });
  });

  test("an agent takes a prompt, and its approval shows the call", async () => {
    const { agent, refunds } = clerk([refund(40), "Done.", { tool: "look" }, { tool: "look" }], { maxSteps: 2 });
    const { run, forms } = await connect([agent], { answers: ["approve"] }, [accept({ answer: true })]);
    expect([(await run("clerk", { prompt: "Refund" })).output, refunds]).toEqual([{ answer: "Done." }, [40]]);
    expect(forms[0].message).toContain('"euros": 40');
    expect(await run("clerk", { prompt: "Loop" })).toMatchObject({ status: "failed", error: { code: "step_limit" } });
  });

  test("a slow run outlives its call, and the status tool, which destroys nothing, waits for it", async () => {
    const slow = gate();
    const flow = single(() => slow.opened.then(() => ({ result: 7 })));
    const { call, run, tools } = await connect([flow], { waitMs: 200 });
    const { content, structuredContent } = await call("single");
    const { id, status } = structuredContent;
    expect([status, content[1].text]).toEqual(["running", expect.stringContaining("single_status")]);
    await call("single_status", { id }, { signal: AbortSignal.timeout(50) }).catch(() => {});
    expect(await run("single_status", { id })).toMatchObject({ status: "running" });
    const waiting = run("single_status", { id });
    slow.open();
    expect(await waiting).toMatchObject({ status: "done", output: { result: 7 } });
    expect(tools[1].annotations).toMatchObject({ readOnlyHint: true, destructiveHint: false });
  });

  test("a step that reports nothing is still heard from every few seconds", async () => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    onTestFinished(() => void vi.useRealTimers());
    const [slow, heard] = [gate(), []];
    const { call } = await connect([single(() => slow.opened)]);
    const calling = call("single", {}, { onprogress: ({ message }) => heard.push(message) });
    await until(() => expect(heard).toContain("work"));
    await vi.advanceTimersByTimeAsync(10_000);
    await until(() => expect(heard.filter((message) => message === "work").length).toBeGreaterThanOrEqual(4));
    slow.open();
    expect((await calling).structuredContent.status).toBe("done");
  });

  test("a form that comes back after its question was answered elsewhere does not answer the next one", async () => {
    const ask = (ctx, prompt) => ctx.ask("q", { prompt, schema: z.boolean() });
    const flow = single(async (_, ctx) => ({ result: [await ask(ctx, "€5?"), await ask(ctx, "€5,000?")] }));
    const late = gate();
    const responses = [late.opened.then(() => accept({ answer: true })), { action: "cancel" }];
    const { run, store, forms } = await connect([flow], { answers: ["q"] }, responses);
    const calling = run("single");
    await until(() => expect(forms).toHaveLength(1));
    await flow.resume((await store.list())[0].id, { store, answer: false });
    late.open();
    expect(await calling).toMatchObject({ status: "paused", questions: [{ prompt: "€5,000?" }] });
  });

  test("bad input, a failure and a stranger's run are error results that show nothing private", async () => {
    const { call, store } = await connect([order], OPEN, [accept({ answer: true })]);
    const theirs = await order.run({ euros: 1 }, { store, user: "ada" });
    const results = [
      await call("order", { euros: 1, approved: true }),
      await call("order", { euros: 13 }),
      await call("order_status", { id: theirs.id }),
    ];
    expect(results.map(({ isError, content }) => isError && JSON.parse(content[0].text).error.code)).toEqual([
      "invalid_input",
      "node_failed",
      "not_found",
    ]);
    expect(JSON.stringify(results)).not.toContain("SECRET");
    await expect(call("none")).rejects.toThrow('There is no tool "none"');
  });

  test.each([
    ["cancelling the call cancels its run", "aborted"],
    ["a client that leaves has its run put back in the queue", "queued"],
  ])("%s", async (_, status) => {
    const signals = [];
    const { server, stdin, call, store } = await connect([
      single((_, ctx) => signals.push(ctx.signal) && gate().opened),
    ]);
    const controller = new AbortController();
    call("single", {}, { signal: controller.signal }).catch(() => {});
    await until(() => expect(signals).toHaveLength(1));
    if (status === "aborted") controller.abort();
    else await Promise.all([stdin.end(), server.closed]);
    await until(async () => expect([signals[0].aborted, (await store.list())[0].status]).toEqual([true, status]));
  });
});

test("two workflows whose tools would share a name are refused", async () => {
  const workflows = [single(() => {}, "a b"), single(() => {}, "a_b")];
  await expect(serveMcp({ workflows, store: memoryStore() })).rejects.toThrow('two tools would be named "a_b"');
});
