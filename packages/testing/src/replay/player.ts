// Stands in for every `ctx.record`, and hands back outcomes in the order that the recording has them. So a race has
// the same winner, and a branch's failure stops its siblings at the same point.
import { setImmediate } from "node:timers/promises";
import type { RunOptions } from "loopwright";
import { ModelError, type ModelErrorCode } from "../../../models/src/error.ts";
import type { Call } from "../recording/format.ts";
import { added, quote } from "./difference.ts";
import type { Referee } from "./referee.ts";
import type { Tape } from "./tape.ts";

type Play = NonNullable<RunOptions["playback"]>["record"];
type Asked = Parameters<Play>[0];

const STANDARD_ERRORS = new Map([TypeError, RangeError, SyntaxError].map((type) => [type.name, type]));

export function createPlayer(tape: Tape, referee: Referee): Play {
  /** Latest in the recording first. */
  const waiting: { place: number; go: () => void }[] = [];
  let playing = false;

  async function playAll(): Promise<void> {
    playing = true;
    while (waiting.length > 0) {
      // What the last outcome set going gets to make its next call first.
      await setImmediate();
      waiting.pop()?.go();
    }
    playing = false;
  }

  function turn(place: number): Promise<void> {
    return new Promise((go) => {
      waiting.splice(waiting.findLastIndex((other) => other.place > place) + 1, 0, { place, go });
      if (!playing) playAll();
    });
  }

  function playCutOff(call: Asked, entry: Call): Promise<never> {
    const timedOut = tape.stepsAround(call.key).findLast(({ error }) => error?.code === "timeout");
    const refusal = entry.cutOff === "met" ? call.refusal() : undefined;
    if (timedOut) call.timeOut(timedOut.key);
    else if (refusal) throw refusal;
    const problem = `the recording cut call ${quote(call.name)} off, and today's code goes on waiting for it.`;
    return referee.stall(call, { kind: "call", problem });
  }

  return async (call) => {
    const work = { type: "call", name: call.name } as const;
    const entry = tape.take("call", call.key);
    if (!entry) referee.unknown(call, work, call.input);
    await turn(entry ? tape.placeOf(entry) : Infinity);

    if (!entry) return referee.stall(call, added(work, call.input));
    if (entry.cutOff) return playCutOff(call, entry);
    if (entry.error) throw revive(entry.error);
    if (call.name === "model") call.count((entry.value as { usage?: Record<string, number> } | null)?.usage ?? {});
    return entry.value;
  };
}

function revive({ name, message, code }: NonNullable<Call["error"]>): Error {
  if (name === "ModelError") return new ModelError(code as ModelErrorCode, message);
  return Object.assign(new (STANDARD_ERRORS.get(name) ?? Error)(message), { name }, code !== undefined && { code });
}
