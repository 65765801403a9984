// Reports one call of a model to its run: an event at its start and at its end, and its usage.
import { messageOf } from "@loopwright/base";
import { type Context, checkBudget } from "@loopwright/engine";
import { ModelError } from "./error.ts";
import type { NodeEvents } from "./events.ts";
import type { ModelRequest, ModelUsage } from "./types.ts";

export interface Listeners {
  /** Aborts with the caller's signal, and with the run. */
  signal: AbortSignal;
  onUsage(soFar: ModelUsage): void;
  onDownload: ModelRequest["onDownload"];
  budget: ModelRequest["budget"];
}

type Ending = Omit<NodeEvents["model.end"], "id" | "model" | "ms">;

/** `work` gives its result, and what `model.end` is to say. */
export async function reportCall<T>(
  ctx: Context<unknown>,
  start: NodeEvents["model.start"],
  ownSignal: AbortSignal | undefined,
  work: (listeners: Listeners) => Promise<{ result: T; ending: Ending }>,
): Promise<T> {
  const signal = ownSignal && ownSignal !== ctx.signal ? AbortSignal.any([ownSignal, ctx.signal]) : ctx.signal;
  signal.throwIfAborted();
  const { id, model } = start;
  const started = performance.now();
  const end = (ending: Ending) =>
    ctx.emit({ type: "model.end", id, model, ...ending, ms: performance.now() - started });
  ctx.emit({ type: "model.start", ...start });

  const meter = usageMeter(ctx, signal);
  let storedPart = -1;
  const { result, ending } = await work({
    signal,
    onUsage: meter.update,
    budget: budgetOf(ctx),
    onDownload(progress) {
      // The store gets one report for each twentieth, so that another process can show the download too.
      const part = Math.floor((20 * progress.done) / progress.total);
      ctx.emit({ type: "model.download", id, ...progress }, { store: part !== storedPart });
      storedPart = part;
    },
  }).catch((thrown) => {
    // An abort's reason may be the ModelError of another call, such as a sibling's, which has counted its own usage.
    const aborted = signal.aborted && (thrown === signal.reason || !(thrown instanceof ModelError));
    const own = !aborted && thrown instanceof ModelError ? thrown : undefined;
    const code = own?.code ?? (aborted ? "aborted" : "provider_error");
    const error = { code, message: messageOf(thrown) };
    end({ error, ...(own?.reason && { reason: own.reason }), usage: meter.finish(own?.usage) });
    throw thrown;
  });
  meter.finish(ending.usage);
  end(ending);
  return result;
}

/** The meters that hold usage which their runs have not been told of. */
const uncounted = new Set<() => void>();

function budgetOf(ctx: Context<unknown>): ModelRequest["budget"] {
  const caps = Object.keys(ctx.budget).filter((counter) => Number.isFinite(ctx.budget[counter]));
  if (caps.length === 0) return undefined;
  return {
    countsTokens: caps.some((counter) => /Tokens$|^costUsd$/.test(counter)),
    check() {
      // Calls that are under way count as far as they have got: each is a request, and may have stated some tokens.
      for (const count of uncounted) count();
      checkBudget(ctx);
    },
  };
}

/** A cost budget cannot be kept with a model whose price is unknown. */
export function requirePrice(unpriced: string[], usage?: ModelUsage): void {
  if (unpriced.length === 0) return;
  throw new ModelError(
    "provider_error",
    `The run has a costUsd budget, but the price of ${unpriced.join(" and ")} is unknown. Give it "prices" in model() or providers.json, in dollars per million tokens: { "input": 0, "output": 0 } if it is free. A function of your own returns usage.costUsd.`,
    { usage },
  );
}

/**
 * Adds a call's usage to the run exactly once. An aborted run does not wait for its calls, so what the model has stated
 * so far is counted at the abort itself, and only the rest when the call ends.
 */
function usageMeter(ctx: Context<unknown>, signal: AbortSignal) {
  let stated: ModelUsage = {};
  const counted: Record<string, number> = {};
  function countRest() {
    uncounted.delete(countRest);
    const rest: Record<string, number> = {};
    for (const [counter, total] of Object.entries(stated)) {
      const before = counted[counter];
      if (total === undefined || (before !== undefined && total <= before)) continue;
      rest[counter] = total - (before ?? 0);
      counted[counter] = total;
    }
    if (Object.keys(rest).length > 0) ctx.count(rest);
  }
  signal.addEventListener("abort", countRest);
  return {
    update(soFar: ModelUsage) {
      stated = soFar;
      uncounted.add(countRest);
    },
    finish(total: ModelUsage | undefined): ModelUsage {
      signal.removeEventListener("abort", countRest);
      stated = { ...stated, ...total };
      countRest();
      return stated;
    },
  };
}
