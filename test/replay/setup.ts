import { memoryStore } from "loopwright";
import { tool } from "loopwright/nodes";
import { exportRun, replay } from "loopwright/testing";
import { expect } from "vitest";
import { z } from "zod";
import { failure } from "../engine/build.ts";

export const say = (_state, ctx) => ctx.record("say", () => "hello").then((said) => ({ said }));
export const boom = () => Promise.reject(new Error("boom"));

/** Work that gives these outcomes in turn. Being called once more is a fault, as in a replay it would be. */
export function inTurn(...outcomes) {
  return async () => {
    if (outcomes.length === 0) throw new Error("This work ran again.");
    const next = outcomes.shift();
    if (next instanceof Error) throw next;
    return typeof next === "function" ? next() : next;
  };
}

export const toolOf = (name, run, more = {}) =>
  tool({ name, description: name, input: z.looseObject({}), run, ...more });

/** Runs `flow` as "run", then each of `later` on its store, however they end. Gives the recording. */
export async function recorded(flow, options = {}, ...later) {
  const { input = {}, store = memoryStore(), ...rest } = options;
  await flow.run(input, { id: "run", store, ...rest }).catch(() => {});
  for (const next of later) await next(store).catch(() => {});
  return Object.assign(await exportRun(store, "run"), { [STORED]: await store.load("run") });
}
const STORED = Symbol();

/** Replays with no model, and expects the stored run's path and state. */
export async function expectSame(flow, recording, status = "done") {
  const { state, trace } = recording[STORED];
  const replayed = await replay(flow, JSON.parse(JSON.stringify(recording)));
  expect({ ...replayed, trace: replayed.trace.map(({ node }) => node) }).toEqual({
    status,
    state,
    trace: trace.map(({ node }) => node),
  });
  return replayed.state;
}

export const difference = (flow, recording) => failure(replay(flow, recording));
