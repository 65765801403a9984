// Runs the branches of a `parallel` or the items of an `each`. A failure stops the other parts, while a pause lets them
// go on. A part that has finished is not run again.

import { type Json, messageOf, quote, redactError } from "@loopwright/base";
import { EngineError } from "../errors/errors.ts";
import { emit } from "../run/emit.ts";
import { mustYield, yieldTurn } from "../run/timers.ts";
import { refuseUnusedAnswers } from "./ask.ts";
import { makeCall, openCall } from "./calls.ts";
import { runWithContext } from "./context.ts";
import { waitForNewTurn } from "./order.ts";
import { commit, note, Pause, type PauseReason, runInScope, type Scope } from "./scope.ts";
import { keepThrow, replayThrow } from "./throws.ts";
import type { Context } from "./types.ts";

interface PartHandlers<Part> {
  name(part: Part, index: number): string;
  segment(part: Part, index: number): string;
  run(part: Part, index: number, ctx: Context): unknown;
  /** Gives a result in place of a part's throw. */
  onError?: ((error: unknown, index: number) => unknown) | undefined;
  /** What to keep of a part's result. */
  keep(result: unknown, part: Part, index: number): Json;
}

export function fanOut<Part>(
  outer: Scope,
  kind: "parallel" | "each",
  parts: readonly Part[],
  limit: number,
  handlers: PartHandlers<Part>,
): Promise<Json[]> {
  return makeCall(outer, async () => {
    const call = openCall(outer, "group", kind);
    const thrown = replayThrow(call);
    if (thrown) return thrown;

    const group = call.scope;
    const { run } = group;
    const total = parts.length;
    const results = new Array<Json>(total);
    const paused = new Map<number, readonly PauseReason[]>();
    let [started, done, lastOrder] = [0, 0, -1];

    function reportFailure(error: unknown, part: Part, index: number, handled: boolean): void {
      const failed = handlers.name(part, index);
      const isItem = kind === "each";
      const failure = { code: error instanceof EngineError ? error.code : "node_failed", message: messageOf(error) };
      const details = { ...(isItem && { item: part as Json }), ...(handled && { handled }) };
      emit(group, { type: "node.progress", done, total, failed, error: failure, ...details });
      if (handled) return;
      group.attempt.failedParts.push({ error, isItem, label: isItem ? `item ${index}` : `branch ${quote(failed)}` });
    }

    async function resultOf(running: PromiseLike<unknown>, part: Part, index: number): Promise<unknown> {
      try {
        return await running;
      } catch (error) {
        if (error instanceof Pause || !group.active || !handlers.onError) throw error;
        const result = await handlers.onError(redactError(error, run.deps), index);
        if (group.active) reportFailure(error, part, index, true);
        return result;
      }
    }

    async function work(): Promise<void> {
      while (started < total && group.active) {
        const index = started++;
        const part = parts[index] as Part;
        const path = Object.freeze([...group.path, handlers.name(part, index)]);
        const scope = group.child(() => handlers.segment(part, index), path);
        const earlier = scope.repeatable ? scope.kept.branch : undefined;
        if (earlier) {
          results[index] = earlier.value as Json;
          lastOrder = Math.max(lastOrder, earlier.order);
          done++;
          continue;
        }
        try {
          const running = runWithContext(scope, (ctx) => handlers.run(part, index, ctx));
          const result = await resultOf(running, part, index);
          const value = handlers.keep(result, part, index);
          results[index] = value;
          done++;
          if (!group.active) return;
          refuseUnusedAnswers(scope);
          if (scope.repeatable) lastOrder = note(scope, { type: "$branch", value });
          emit(group, { type: "node.progress", done, total, finished: path.at(-1) as string });
          await commit(group);
        } catch (error) {
          if (error instanceof Pause) {
            paused.set(index, error.reasons);
            continue;
          }
          const hold = run.root.playback?.beforeFailure;
          if (hold && group.active) await hold({ key: group.key, part: path.at(-1) as string, error });
          if (!group.active) return;
          reportFailure(error, part, index, false);
          group.stop(error);
        } finally {
          // Before the next part is taken, so that parts always start in their order.
          if (mustYield(run) && started < total) await yieldTurn(run);
        }
      }
    }

    try {
      await runInScope(group, async () => {
        emit(group, { type: "node.progress", done, total });
        await Promise.all(Array.from({ length: Math.min(limit, total) }, work));
        if (paused.size > 0) throw new Pause([...paused].sort(([a], [b]) => a - b).flatMap(([, reasons]) => reasons));
      });
    } catch (error) {
      if (error instanceof Pause || !outer.active || outer.failed) throw error;
      return keepThrow(call, error);
    }
    await waitForNewTurn(outer, lastOrder);
    return results;
  });
}
