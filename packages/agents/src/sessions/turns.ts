// Finds a session's turns in the store, from the runs' summaries alone.
//
// Turn n is the run "<session id>.turn-n", and it follows turn n - 1, which keeps that one from being pruned. There are
// two special cases. `clear` adds an empty turn that follows none. A turn that replaces others has the number of the
// first of them in a label.
import type { RunSummary, Store } from "@loopwright/engine";

export const TURN = ".turn-";
const REPLACES_LABEL = "loopwright.replaces";

/** The session that a run is a turn of, and its number there. */
export function turnOf(runId: string): { session: string; number: number } | undefined {
  const [, session, number] = /^(.+)\.turn-([1-9]\d*)$/s.exec(runId) ?? [];
  return session === undefined ? undefined : { session, number: Number(number) };
}

export const isTurnOf = (sessionId: string, runId: string) => turnOf(runId)?.session === sessionId;

/** From 1. It is 0 for no turn. */
export const numberOf = (turn: { id: string } | undefined) => turnOf(turn?.id ?? "")?.number ?? 0;

/** The label of a turn that replaces all those after `kept`. */
export function labelReplacingAfter(kept: RunSummary | undefined) {
  return { [REPLACES_LABEL]: String(numberOf(kept) + 1) };
}

export function nextTurnId(sessionId: string, last: RunSummary | undefined): string {
  return sessionId + TURN + (numberOf(last) + 1);
}

export async function latestTurn(store: Store, sessionId: string): Promise<RunSummary | undefined> {
  const [newest] = await store.list({ prefix: sessionId + TURN, limit: 1 });
  // A fork may have been named after its turn.
  return !newest || isTurnOf(sessionId, newest.id) ? newest : (await allTurns(store, sessionId))[0];
}

/** The turns that were run for the message with this `messageId`, newest first. All but the first replaced another. */
export const turnsOfMessage = (store: Store, sessionId: string, messageId: string) =>
  allTurns(store, sessionId, { message: messageId });

async function allTurns(store: Store, sessionId: string, labels?: Record<string, string>): Promise<RunSummary[]> {
  return (await store.list({ prefix: sessionId + TURN, labels })).filter(({ id }) => isTurnOf(sessionId, id));
}

/** The turns since the last `clear`, newest first. Those that were replaced are among them. */
export async function turnsSinceClear(store: Store, sessionId: string): Promise<RunSummary[]> {
  const turns = await allTurns(store, sessionId);
  const oldest = turns.findIndex(({ follows }) => follows === undefined);
  const isClear = oldest >= 0 && numberOf(turns[oldest]) > 1;
  return turns.slice(0, isClear ? oldest : oldest + 1);
}

/** The turns that the conversation now consists of, oldest first. */
export async function currentTurns(store: Store, sessionId: string): Promise<RunSummary[]> {
  const current: RunSummary[] = [];
  let firstReplaced = Infinity;
  for (const turn of await turnsSinceClear(store, sessionId)) {
    if (numberOf(turn) >= firstReplaced) continue;
    current.push(turn);
    const replaced = turn.labels?.[REPLACES_LABEL];
    if (replaced !== undefined) firstReplaced = Number(replaced);
  }
  return current.reverse();
}
