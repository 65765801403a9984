// Feeds a machine its events. A run needs no more of an actor than its snapshot, and 10,000 waiting actors would cost
// twice the time and memory of all else. So our own runs call the machine's transition function directly.
import { type AnyActorRef, type AnyActorScope, type AnyEventObject, type AnyStateMachine, createActor } from "xstate";
import { Fault } from "../errors.ts";
import type { Scope } from "./scope.ts";

export interface Player {
  send(event: AnyEventObject): void;
  readonly fail: (reason: unknown) => void;
}

type Action = Parameters<AnyActorScope["actionExecutor"]>[0];

export function createPlayer(machine: AnyStateMachine): (done: () => void, fail: Player["fail"]) => Player {
  // Never started, so its entry action never runs. It lends every run its first snapshot, and a scope.
  const idle = createActor(machine);
  const first = idle.getSnapshot();
  const due: Action[] = [];
  const unused = () => {};
  const scope: AnyActorScope = {
    self: idle,
    id: idle.id,
    sessionId: idle.sessionId,
    system: idle.system,
    actionExecutor: (action) => void due.push(action),
    // Our machines have no children, delays, logs or emitted events.
    defer: unused,
    emit: unused,
    logger: unused,
    stopChild: unused,
  };

  return (done, fail) => {
    let snapshot = first;
    return {
      fail,
      send(event) {
        snapshot = machine.transition(snapshot, event, scope);
        // Taken out first, since an action may start another run of this machine.
        for (const action of due.splice(0)) action.exec?.(action.info, action.params);
        if (snapshot.status === "done") done();
      },
    };
  };
}

/** The same, on an actor that a user created. Its context gets each step's state before it moves on. */
export function playOn(actor: AnyActorRef, scope: Scope, done: () => void, fail: Player["fail"]): Player {
  const stop = () => scope.stop(new Fault("aborted", "The run was aborted: its actor was stopped."));
  actor.subscribe({ complete: () => (actor.getSnapshot().status === "done" ? done() : stop()), error: fail });
  return {
    fail,
    send(event) {
      actor.send({ type: "show", state: scope.frame.position.state });
      actor.send(event);
    },
  };
}
