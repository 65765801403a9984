import type { Message } from "loopwright/nodes";
import { tool } from "loopwright/nodes";
import { expect } from "vitest";
import { z } from "zod";

/** A tool that keeps the arguments of each call. */
export function spy(name, run = (_args, _ctx): unknown => `${name} ok`, more = {}) {
  const calls: unknown[] = [];
  const made = tool({
    name,
    description: `The ${name} tool`,
    input: z.looseObject({}),
    run(args, ctx) {
      calls.push(args);
      return run(args, ctx);
    },
    ...more,
  });
  return [made, calls] as const;
}

export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

export const never = () => new Promise<never>(() => {});

export const results = (messages: readonly Message[]) =>
  messages.flatMap((message) => (message.role === "tool" ? [message.content] : []));

/** The strictest provider's rule: each call's result follows it, once and in order, and no id comes twice. */
export function expectPaired(messages: readonly Message[]) {
  const ids = messages.flatMap(
    (message) => (message.role === "assistant" && message.tool_calls?.map((c) => c.id)) || [],
  );
  expect(new Set(ids).size).toBe(ids.length);
  const due = messages.flatMap((message) => {
    if (message.role === "tool") return [];
    return [message.role, ...((message.role === "assistant" && message.tool_calls?.map(({ id }) => id)) || [])];
  });
  expect(messages.map((message) => (message.role === "tool" ? message.tool_call_id : message.role))).toEqual(due);
}
