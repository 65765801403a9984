// The workflows and agents that made the fixtures. Stored runs and recordings depend on their names, prompts and
// schemas, so add to this file but do not change what is here.
import { each, parallel, workflow } from "loopwright";
import { agent, generate, structured, tool } from "loopwright/nodes";
import { z } from "zod";

const State = z.object({ order: z.string(), log: z.array(z.string()).default([]) });
const Rating = z.object({ stars: z.int().min(1).max(5) });

/** A record that acts on the outside world: see world.mjs. */
const effect = (ctx, name, what, options) => ctx.record(name, ({ key }) => ctx.deps.act(what, key), options);
const confirm = (ctx, prompt) => ctx.ask("confirm", { prompt, schema: z.boolean(), data: { urgent: false } });

/** A workflow of two steps. `work` is the second, and gives the lines to add to the log. */
const twoSteps = (name, work) =>
  workflow({
    name,
    state: State,
    start: "open",
    nodes: {
      open: async (s, ctx) => ({ log: [await effect(ctx, "open", `open ${s.order}`)] }),
      work: async (s, ctx) => ({ log: [...s.log, ...(await work(ctx, s))] }),
    },
    edges: { open: "work", work: "end" },
  });

export const payment = twoSteps("payment", async (ctx) => [
  await effect(ctx, "step", "reserve"),
  await effect(ctx, "step", "charge"),
  await ctx.scope("after", (inner) => effect(inner, "mail", "mail", { input: { to: "ü@example.com" } })),
]);

export const careful = twoSteps("careful", async (ctx) => [
  await effect(ctx, "reserve", "reserve"),
  await effect(ctx, "charge", "charge", { onCrash: "ask" }),
]);

export const twoQuestions = twoSteps("two-questions", async (ctx) => [
  await effect(ctx, "step", "reserve"),
  `first ${await confirm(ctx, "Charge?")}`,
  await effect(ctx, "step", "charge"),
  `second ${await confirm(ctx, "Ship?")}`,
  await effect(ctx, "step", "ship"),
]);

const declined = (ctx, name) =>
  ctx.record(name, async ({ key }) => {
    await ctx.deps.act("try the card", key);
    throw Object.assign(new Error("The card was declined."), { code: "declined" });
  });

const cardOrBank = (name, cardRecord, bankRecord) =>
  twoSteps(name, async (ctx) => [
    await declined(ctx, cardRecord).catch((error) => effect(ctx, bankRecord, `bank, since ${error.code}`)),
    `confirmed ${await confirm(ctx, "Ship?")}`,
    await effect(ctx, "ship", "ship"),
  ]);

export const caughtThrow = cardOrBank("caught-throw", "card", "bank");
export const caughtThrowOneName = cardOrBank("caught-throw-one-name", "pay", "pay");

const withInnerRecord = (name, innerRecord) =>
  twoSteps(name, async (ctx) => [
    await ctx.record("outer", async ({ key }) => {
      await ctx.deps.act("outer", key);
      return `outer with ${await effect(ctx, innerRecord, "inner")}`;
    }),
    await effect(ctx, "later", "later"),
    `confirmed ${await confirm(ctx, "Ship?")}`,
    await effect(ctx, "ship", "ship"),
  ]);

export const innerRecord = withInnerRecord("inner-record", "inner");
export const innerRecordOneName = withInnerRecord("inner-record-one-name", "later");

export const items = workflow({
  name: "items",
  state: State,
  start: "both",
  nodes: {
    both: parallel({
      lines: each({
        items: () => ["kettle", "lamp", "rug"],
        concurrency: 1,
        async run(item, _s, ctx) {
          const packed = await effect(ctx, "pack", `pack ${item}`);
          if (item !== "kettle") await confirm(ctx, `Send the ${item}?`);
          return `${packed}, ${await effect(ctx, "send", `send ${item}`)}`;
        },
        into: "log",
      }),
      invoice: async (_s, ctx) => ({ order: await effect(ctx, "invoice", "invoice") }),
    }),
  },
  edges: { both: "end" },
});

export const nested = workflow({
  name: "nested",
  state: State,
  start: "inner",
  nodes: {
    inner: twoQuestions.node({
      input: (s) => ({ order: s.order }),
      into: (draft, inner) => draft.log.push(...inner.log),
    }),
  },
  edges: { inner: "end" },
});

export const healThenAsk = twoSteps("heal-then-ask", async (ctx) => {
  const { output } = await generate({ ctx, schema: Rating, system: "You rate goods.", prompt: "Rate the kettle." });
  const { output: words } = await generate({ ctx, prompt: "Describe the kettle.", settings: { temperature: 0 } });
  return [words, `publish ${await confirm(ctx, `Publish ${output.stars} stars?`)}`, await effect(ctx, "post", "post")];
});

export const rating = workflow({
  name: "rating",
  state: z.object({ order: z.string(), rating: Rating.optional() }),
  start: "rate",
  nodes: { rate: structured({ schema: Rating, prompt: () => "Rate the kettle.", into: "rating" }) },
  edges: { rate: "end" },
});

const byOrder = z.object({ order: z.string() });
const tools = [
  tool({
    name: "look",
    description: "Looks an order up",
    input: byOrder,
    run: ({ order }, ctx) => ctx.deps.act(`look ${order}`, ctx.key),
  }),
  tool({
    name: "weigh",
    description: "Weighs an order",
    input: byOrder,
    alone: true,
    run: ({ order }, ctx) => ctx.deps.act(`weigh ${order}`, ctx.key),
  }),
  tool({
    name: "refund",
    description: "Refunds an order",
    input: byOrder,
    destructive: true,
    run: ({ order }, ctx) => ctx.deps.act(`refund ${order}`, ctx.key),
  }),
];

export const clerk = agent({ name: "clerk", tools });
// It had no name when its runs were stored. This one is the upgrade step.
export const unnamed = agent({ name: "agent", tools });
export const critic = agent({ name: "critic", schema: Rating });
export const forgetful = agent({ name: "forgetful", tools, window: 4, summarize: true });

export const delegating = workflow({
  name: "delegating",
  state: z.object({ order: z.string(), reply: z.string().optional() }),
  start: "delegate",
  nodes: { delegate: clerk.node({ prompt: (s) => `Refund ${s.order}`, into: "reply" }) },
  edges: { delegate: "end" },
});

export const rows = twoSteps("rows", async (ctx, { order }) => [
  await effect(ctx, "reserve", `reserve ${order}`),
  `confirmed ${order === "large" ? await confirm(ctx, "Ship the large order?") : true}`,
  await effect(ctx, "ship", `ship ${order}`),
]);

export const sleeping = twoSteps("sleeping", async (ctx) => {
  const reserved = await effect(ctx, "step", "reserve");
  await ctx.sleep("follow-up", "3d");
  return [reserved, await effect(ctx, "step", "ship")];
});

export const signalled = twoSteps("signalled", async (ctx) => [
  await effect(ctx, "step", "ship"),
  await ctx.waitFor("delivered", { schema: z.string(), timeout: "3d" }),
  await effect(ctx, "step", "mail"),
]);
