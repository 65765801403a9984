import { restoreThrown } from "../errors/thrown.ts";
import { count } from "../run/budget.ts";
import type { PlayedCall } from "../run/internals.ts";
import { Pause, type PauseReason, type Scope } from "./scope.ts";

/** What a playback is told about the record or the wait whose own scope this is. */
export function playedCall(scope: Scope, name: string, reason?: PauseReason): PlayedCall {
  return {
    key: scope.key,
    name,
    path: scope.path,
    input: undefined,
    count: (usage) => count(scope, usage),
    refusal: () => undefined,
    timeOut(key) {
      for (let at = scope.parent; at; at = at.parent) if (at.key === key) at.deadline?.expire();
    },
    pause: () => new Pause(reason ? [reason] : []),
    restoreError: restoreThrown,
  };
}
