import { each, parallel, workflow } from "loopwright";
import { z } from "zod";

/** A loop, a fan-out, a nested workflow and a question. `act(name)` is called by every piece of recorded work. */
export function tour(act) {
  const work = (ctx, name, value) =>
    ctx.record("work", async () => {
      await act(name);
      ctx.count({ works: 1 });
      return value;
    });

  const letter = workflow({
    name: "letter",
    state: z.object({ to: z.string(), sent: z.string().optional(), signed: z.boolean().optional() }),
    start: "send",
    nodes: {
      send: async (s, ctx) => ({ sent: await work(ctx, "send", `sent to ${s.to}`) }),
      sign: async (s, ctx) => ({ signed: await ctx.ask("sign", { prompt: `Sign for ${s.to}?`, schema: z.boolean() }) }),
    },
    edges: { send: "sign", sign: "end" },
  });

  return workflow({
    name: "tour",
    state: z.object({
      rounds: z.array(z.number()).default([]),
      squares: z.array(z.number()).default([]),
      story: z.string().default("Once"),
    }),
    start: "loop",
    nodes: {
      loop: async (s, ctx) => ({
        rounds: [...s.rounds, await work(ctx, `round ${s.rounds.length}`, s.rounds.length + 1)],
      }),
      fan: parallel({
        squares: each({
          items: (s) => s.rounds,
          run: (n, _s, ctx) => work(ctx, `square ${n}`, n * n),
          into: "squares",
          concurrency: 2,
        }),
        letter: letter.node({
          input: () => ({ to: "the editor" }),
          into: (draft, { sent, signed }) => {
            draft.story += `, ${sent}, signed: ${signed}`;
          },
        }),
      }),
      close: async (s, ctx) => ({ story: s.story + (await work(ctx, "close", ". The end.")) }),
    },
    edges: { loop: (s) => (s.rounds.length < 3 ? "loop" : "fan"), fan: "close", close: "end" },
  });
}

export const TOUR_END = {
  rounds: [1, 2, 3],
  squares: [1, 4, 9],
  story: "Once, sent to the editor, signed: true. The end.",
};

/** Takes run `id` to its end from wherever it is, answering yes. */
export async function finishTour(flow, store, id) {
  for (;;) {
    const run = await store.load(id);
    if (run?.status === "done") return run;
    const answers = Object.fromEntries((run?.questions ?? []).map((question) => [question.id, true]));
    await (run ? flow.resume(id, { store, answers, takeOver: true }) : flow.run({}, { store, id }));
  }
}

/** The name that `act` got for each piece of work whose result `run` holds. */
export function recordedWork(run) {
  return (run?.records ?? []).map(({ key, value }) => {
    if (typeof value === "string") return value.startsWith("sent") ? "send" : "close";
    return key.includes("each") ? `square ${Math.sqrt(value)}` : `round ${value - 1}`;
  });
}
