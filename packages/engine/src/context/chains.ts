// Refuses calls that a replay could mix up.
//
// Calls of one name with no input are told apart only by their order. That order is the same in every replay if one
// chain of awaits makes them all, or if the chains that make them wait for nothing but the engine (order.ts). But two
// chains that each wait for a timer or a `fetch`, and then call `ctx.record("charge", …)`, may arrive the other way
// round next time, and get each other's results. So the second such call fails the run, before it does its work.
import { quote } from "@loopwright/base";
import { EngineError } from "../errors/errors.ts";
import { keyFormatOf } from "../run/key-format.ts";
import type { Root } from "../run/run.ts";
import { afterMicrotasks } from "../run/timers.ts";
import { currentScope, recordAround } from "./current.ts";
import { failWholeRun, type Scope } from "./scope.ts";

/** One turn of the event loop. It is the engine's if the engine began it, by starting work or handing over an outcome. */
export interface Turn {
  readonly number: number;
  isEngines: boolean;
}

/** The chains that have made the calls of one label, and those among them whose timing the engine does not set. */
export interface Chains {
  readonly all: Set<string>;
  readonly untimed: Set<string>;
}

let turnCount = 0;

export function turnOf(root: Root): Turn {
  if (!root.turn) afterMicrotasks(() => (root.turn = undefined));
  root.turn ??= { number: turnCount++, isEngines: false };
  return root.turn;
}

/** Runs a node's code or a record's function. Chains are followed only in work that can run again, or has a user. */
export const startChain = <T>(scope: Scope, work: () => T) =>
  scope.repeatable || scope.run.root.user !== undefined ? chainStart(scope, work) : work();

const isChainStart = (site: NodeJS.CallSite) => site.getFunctionName() === chainStart.name;

/** Whether a node's code or a record's function is calling the running code, or awaiting it. */
export const isAwaitedByNode = () => callSites().some(isChainStart);

/** `currentChain` looks for this function on the stack. */
async function chainStart<T>(scope: Scope, work: () => T): Promise<Awaited<T>> {
  turnOf(scope.run.root).isEngines = true;
  return await work();
}

/**
 * Names the chain that is running by its place in each `Promise.all` around it, as in "1/0/", which V8's async stack
 * tells. The scope's own chain is "". A chain that nothing awaits yet cannot be placed, so it is named after its turn.
 */
function currentChain(scope: Scope, turn: Turn): string {
  const sites = callSites();
  const start = sites.findIndex(isChainStart);
  if (start < 0) return `?${turn.number}/`;
  const places = sites.slice(0, start).flatMap((site) => site.getPromiseIndex?.() ?? []);
  // The code of a branch or an item may use the ctx of the node around it.
  const own = currentScope();
  const outermost = own && own !== scope ? [own.key] : [];
  return [...outermost, ...places.reverse()].map((place) => `${place}/`).join("");
}

function callSites(): NodeJS.CallSite[] {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (_: Error, sites: unknown) => sites, stackTraceLimit: 200 });
  const sites: unknown = new Error().stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return Array.isArray(sites) ? sites : [];
}

/** A chain waits for those that it has started, unless it is not awaiting them yet. */
const waitsFor = (outer: string, inner: string) =>
  inner === outer || (inner.startsWith(outer) && !inner.startsWith("?"));
const runSideBySide = (a: string, b: string) => !waitsFor(a, b) && !waitsFor(b, a);

/** Called for each call on `scope`. `chains` is given for a call with no input. */
export function checkChain(scope: Scope, name: string, chains: Chains | undefined): void {
  const { run, attempt } = scope;
  if (!scope.repeatable || run.root.playback || keyFormatOf(run) < 3) return;
  const turn = turnOf(run.root);
  if (turn.isEngines && !chains) return;

  const chain = currentChain(scope, turn);
  // From here on, even the order in which the node receives outcomes may differ between replays.
  const isNodesOwnChain = chain === "" && scope === scope.visit;
  if (!turn.isEngines && !isNodesOwnChain && !recordAround(scope.visit)) attempt.hasUntimedChain = true;
  if (!chains) return;

  const isUntimed = !turn.isEngines || attempt.hasUntimedChain;
  const rivals = isUntimed ? chains.all : chains.untimed;
  if ([...rivals].some((other) => runSideBySide(chain, other))) {
    const problem = `Concurrent chains each call ${quote(name)} after awaiting something that is no record, so a replay could give one the other's result.`;
    const fix = `Give each call its own "input" or name, or each chain its own ctx.scope(name, (ctx) => …).`;
    throw failWholeRun(scope, new EngineError("invalid_workflow", `${problem} ${fix}`));
  }
  chains.all.add(chain);
  if (isUntimed) chains.untimed.add(chain);
}
