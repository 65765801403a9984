// Two runs side by side: their steps lined up, and what differs at each.
import { isDeepStrictEqual } from "node:util";
import type { Json } from "@loopwright/base";
import { diffArrays } from "diff";
import { textOf, withCalls } from "../page/values/message.ts";
import type { ComparedRun, Comparison, ModelCall, StepComparison, StepPair } from "../views.ts";
import { activityOf } from "./activity.ts";
import { differences, differenceView, diffOf } from "./changes.ts";
import { pageOf } from "./paging.ts";
import type { OpenRun } from "./runs.ts";
import { type Step, stateOf } from "./steps.ts";

/** Paths that differ by more steps than this are lined up by position, since finding the best match would be slow. */
const MOST_EDITS = 500;
const LINES_A_PAGE = 100;

type Pair = [left: Step | undefined, right: Step | undefined];

function originOf({ timeline }: OpenRun) {
  const start = timeline.roots[0]?.start;
  return start?.type === "run.start" ? start.forkedFrom : undefined;
}

/** How many of its steps `run` took before the point at which `other` begins. A fork does not repeat those. */
function stepsBefore(run: OpenRun, other: OpenRun): number {
  const [ours, theirs] = [originOf(run), originOf(other)];
  if (theirs?.id === run.run.id) return theirs.after;
  const areSiblings = theirs && ours?.id === theirs.id;
  return areSiblings ? Math.min(Math.max(0, theirs.after - ours.after), run.run.steps) : 0;
}

const zip = (left: Step[], right: Step[]) =>
  Array.from({ length: Math.max(left.length, right.length) }, (_, index): Pair => [left[index], right[index]]);

function lineUp(left: Step[], right: Step[]): Pair[] {
  const names = (steps: Step[]) => steps.map(({ row }) => row.name);
  const stretches = diffArrays(names(left), names(right), { maxEditLength: MOST_EDITS });
  if (!stretches) return zip(left, right);
  const [restOfLeft, restOfRight] = [[...left], [...right]];
  return stretches.flatMap(({ count, added, removed }) =>
    zip(restOfLeft.splice(0, added ? 0 : count), restOfRight.splice(0, removed ? 0 : count)),
  );
}

/** Concurrent calls start in any order, so they are sorted by their branch or item. */
function modelCallsOf(step: Step | undefined): Map<string, ModelCall> {
  const calls = new Map<string, ModelCall>();
  const counts = new Map<string, number>();
  for (const call of activityOf(step?.events ?? [])) {
    if (call.kind !== "model") continue;
    const path = JSON.stringify(call.path);
    counts.set(path, (counts.get(path) ?? 0) + 1);
    calls.set(`${path} ${counts.get(path)}`, call);
  }
  return calls;
}

function partsOf(call: ModelCall | undefined): Record<string, Json | undefined> {
  if (!call) return {};
  const { request, reply } = call;
  const { model, messages, settings, tools, schema } = request;
  return {
    model: reply?.answeredBy ?? model,
    prompt: messages.map((message) => `${message.role}: ${withCalls(message, textOf(message))}`).join("\n\n"),
    settings: (settings || tools || schema) && ({ settings, tools, schema } as unknown as Json),
    reply: reply?.message ? withCalls(reply.message, textOf(reply.message)) : reply?.error?.message,
  };
}

function differingCalls([left, right]: Pair) {
  const [ours, theirs] = [modelCallsOf(left), modelCallsOf(right)];
  return [...new Map([...ours, ...theirs])].flatMap(([key, { path }]) => {
    const [a, b] = [partsOf(ours.get(key)), partsOf(theirs.get(key))];
    const names = Object.keys({ ...a, ...b }).filter((name) => !isDeepStrictEqual(a[name], b[name]));
    return names.length ? [{ path, names, a, b }] : [];
  });
}

function whatDiffers(pair: Pair): string[] {
  const [left, right] = pair;
  if (!left || !right || left.row.name !== right.row.name) return ["path"];
  const found = new Set(
    differingCalls(pair).flatMap(({ names, a, b }) => (a.model && b.model ? names : ["number of calls"])),
  );
  if (!isDeepStrictEqual(left.end?.changes, right.end?.changes)) found.add("changes");
  if (left.row.status !== right.row.status) found.add("status");
  if (left.row.costUsd !== right.row.costUsd) found.add("cost");
  return [...found];
}

/** A few equal steps are worth seeing. A longer stretch of them becomes one line. */
function foldEqual(pairs: StepPair[]): Comparison["lines"]["items"] {
  const lines: Comparison["lines"]["items"] = [];
  for (let index = 0; index < pairs.length; ) {
    let end = index + 1;
    while (!pairs[index]?.differs.length && pairs[end]?.differs.length === 0) end++;
    const stretch = pairs.slice(index, end);
    lines.push(
      ...(stretch.length > 6 ? [...stretch.slice(0, 1), { same: stretch.length - 2 }, ...stretch.slice(-1)] : stretch),
    );
    index = end;
  }
  return lines;
}

function partingOf(left: Step[], right: Step[]): Comparison["parting"] {
  for (const [index, [a, b]] of zip(left, right).entries()) {
    const [ours, theirs] = [a?.row.next, b?.row.next];
    // One of them has not got further, which is not a different route.
    if (ours === undefined || theirs === undefined) return undefined;
    if (ours !== theirs) return { after: index || a?.row.id ? a?.row : undefined, left: ours, right: theirs };
  }
  return undefined;
}

function stateDifferences(left: Json, right: Json, offset = 0): Comparison["state"] {
  const { items, ...page } = pageOf([...differences(left, right)], offset);
  return { ...page, items: items.map(differenceView) };
}

function summaryOf({ run: { id, status, steps, usage, error }, timeline }: OpenRun): ComparedRun {
  return { id, status, steps, usage, error, workedMs: timeline.workedMs };
}

export function compareRuns(left: OpenRun, right: OpenRun, offsets: { lines: number; state: number }): Comparison {
  const skipped = [stepsBefore(left, right), stepsBefore(right, left)] as const;
  // Each list begins with the row that holds the state to start from.
  const [ours, theirs] = [left.timeline.roots.slice(skipped[0]), right.timeline.roots.slice(skipped[1])];
  const [a, b] = [ours[0] as Step, theirs[0] as Step];
  const first = { left: a.row, right: b.row, differs: isDeepStrictEqual(stateOf(a), stateOf(b)) ? [] : ["state"] };
  const pairs = lineUp(ours.slice(1), theirs.slice(1)).map(
    (pair): StepPair => ({ left: pair[0]?.row, right: pair[1]?.row, differs: whatDiffers(pair) }),
  );
  const same = Math.max(...skipped) - 1;
  const lines = [...(same > 0 ? [{ same, beforeFork: true as const }] : []), first, ...foldEqual(pairs)];
  return {
    left: summaryOf(left),
    right: summaryOf(right),
    parting: partingOf(ours, theirs),
    lines: pageOf(lines, offsets.lines, LINES_A_PAGE),
    state: stateDifferences(left.run.state, right.run.state, offsets.state),
  };
}

export function compareSteps(pair: Pair, offsets: { calls: number; state: number }): StepComparison {
  const [left, right] = pair;
  const isStart = pair.some((step) => step?.row.id === 0);
  const { items, ...page } = pageOf(isStart ? [] : differingCalls(pair), offsets.calls);
  const calls = items.map(({ path, names, a, b }) => ({
    path,
    parts: names.map((name) => ({ name, diff: diffOf(a[name], b[name]) })),
  }));
  // A step that only one run took is compared with the state before it.
  const only = left ?? (right as Step);
  const [before, after] = [left ? stateOf(left) : only.start?.state, right ? stateOf(right) : only.start?.state];
  return { calls: { ...page, items: calls }, state: stateDifferences(before ?? {}, after ?? {}, offsets.state) };
}
