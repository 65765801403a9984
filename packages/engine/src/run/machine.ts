// The driver. Each node is a state whose entry action takes the step and sends the outcome back as an event, and xstate
// decides what comes next. Users' code stays out of guards and `assign`, where xstate would hide or repeat it.
import { type AnyActorRef, type AnyStateMachine, assign, createMachine } from "xstate";
import { type Definition, END, type Stop } from "../definition.ts";
import { createPlayer, type Player, playOn } from "./player.ts";
import type { Frame } from "./scope.ts";
import { takeStep } from "./step.ts";

/** A move, or xstate's first event with the input of an actor that a user created. */
interface Arrival {
  readonly event: { readonly type: string; readonly frame?: Frame; readonly player?: Player; readonly input?: unknown };
  readonly self: AnyActorRef;
}

export interface Compiled {
  readonly machine: AnyStateMachine;
  /** Takes a frame to its end, on a user's actor if there is one. */
  drive(frame: Frame, actor?: AnyActorRef): Promise<void>;
}

/** `launch` starts a run on an actor that a user created. */
export function compile(
  definition: Definition,
  launch: (input: unknown, actor: AnyActorRef) => Promise<unknown>,
): Compiled {
  const names = [...definition.stops.keys(), END];
  // xstate reads dots and hashes in a key as paths and ids, and looks keys up on plain objects.
  const keys = new Map(names.map((name, i) => [name, /^[a-z][\w-]*$/i.test(name) && !(name in {}) ? name : `_${i}`]));
  const moveTypes = new Map(names.map((name) => [name, `to:${keys.get(name)}`]));

  function move(frame: Frame, player: Player, next: string): void {
    if (frame.scope.active) player.send({ type: moveTypes.get(next) as string, frame, player });
  }

  function arrive(stop: Stop, { event: { frame, player, input }, self }: Arrival): void {
    if (frame && player) {
      takeStep(frame, stop).then(() => move(frame, player, frame.single ? END : frame.position.next), player.fail);
      return;
    }
    launch(input, self).catch((error) => {
      if (self.getSnapshot().status === "active") self.send({ type: "fail", error });
    });
  }

  const movesTo = (targets: readonly string[], prefix: "" | ".") =>
    Object.fromEntries(
      targets.map((name) => [moveTypes.get(name), { target: prefix + keys.get(name), reenter: !prefix }]),
    );
  const stateFor = (stop: Stop) => ({
    description: stop.name,
    entry: (arrival: Arrival) => arrive(stop, arrival),
    on: movesTo([...(stop.targets ?? []), stop.policy.onError ?? []].flat(), ""),
  });

  const machine: AnyStateMachine = createMachine({
    id: "workflow",
    description: definition.name,
    context: { state: undefined },
    initial: keys.get(definition.start) as string,
    states: {
      ...Object.fromEntries([...definition.stops.values()].map((stop) => [keys.get(stop.name), stateFor(stop)])),
      [END]: { type: "final" },
    },
    on: {
      // For a run's first move, which leads anywhere on a resume, and for edges that declare no targets.
      ...movesTo(names, "."),
      // Only a user's actor has a context that anyone reads.
      show: { actions: assign(({ event }) => ({ state: event.state })) },
      fail: {
        actions: ({ event }) => {
          throw event.error;
        },
      },
    },
    output: ({ context }) => context.state,
  });

  const play = createPlayer(machine);
  return {
    machine,
    drive: (frame, actor) =>
      new Promise((done, fail) =>
        move(frame, actor ? playOn(actor, frame.scope, done, fail) : play(done, fail), frame.position.next),
      ),
  };
}
