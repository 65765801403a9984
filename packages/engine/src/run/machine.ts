// Compiles a workflow to an xstate machine, which does the routing. Each node is a state. Each route of its edge is a
// transition of that state, on the event "to:<target>", and its `onError` is a transition on "error". A step
// (step.ts) runs the node and sends one of these events; the machine says where it leads, or that there is no such
// route. Users' code stays out of guards and actions, where xstate would hide its errors or call it twice.

import type { JsonObject } from "@loopwright/base";
import { type AnyActorRef, type AnyStateMachine, assign, createMachine, fromPromise, transition } from "xstate";
import { type Definition, END, type NodeDefinition } from "../graph/definition.ts";

/** How a step ended: with the name that the node's edge gave, or with a failure. */
export type StepOutcome = string | typeof FAILED;

export const FAILED = Symbol("the node failed");

/** Tells a user's actor the state after a step, and how that step ended. Before the first step, only the state. */
export type ActorLink = (state: JsonObject, outcome?: StepOutcome) => void;

/** Starts a run for an actor that a user created. */
type StartRun = (input: unknown, signal: AbortSignal, link: ActorLink) => Promise<unknown>;

export interface Compiled {
  readonly definition: Definition;
  readonly machine: AnyStateMachine;
  /** The node that the machine goes to from `node` on this outcome. Nothing if it has no such transition. */
  route(node: string, outcome: StepOutcome): string | undefined;
}

/** The events that the engine is sending. Every transition checks for this, so no other event moves an actor. */
const sending = new WeakSet<object>();

function asOurs<T, Event extends { type: string }>(event: Event, send: (event: Event) => T): T {
  sending.add(event);
  try {
    return send(event);
  } finally {
    sending.delete(event);
  }
}

const isOurs = ({ event }: { event: object }) => sending.has(event);

/** Above this many transitions for edges with undeclared targets, those edges share one set, on the machine's root. */
const MOST_OPEN_ROUTES = 10_000;

export function compile(definition: Definition, startRun: StartRun): Compiled {
  const nodes = [...definition.nodes.values()];
  const names = [...definition.nodes.keys(), END];
  // xstate reads dots and hashes in a key as paths and ids, and looks keys up on plain objects.
  const keys = new Map(names.map((name, i) => [name, /^[a-z][\w-]*$/i.test(name) && !(name in {}) ? name : `_${i}`]));
  const namesByKey = new Map([...keys].map(([name, key]) => [key, name]));
  const eventType = (outcome: StepOutcome) => (outcome === FAILED ? "error" : `to:${keys.get(outcome)}`);

  const sharesOpenRoutes = nodes.filter(({ targets }) => !targets).length * names.length > MOST_OPEN_ROUTES;
  const goTo = (name: string) => ({ target: keys.get(name) as string, reenter: true, guard: isOurs });
  const stateFor = ({ name, targets, policy }: NodeDefinition) => {
    const routes = (targets ?? (sharesOpenRoutes ? [] : names)).map((target) => [eventType(target), goTo(target)]);
    if (policy.onError !== undefined) routes.push([eventType(FAILED), goTo(policy.onError)]);
    return { description: name, on: Object.fromEntries(routes) };
  };
  const isFromOpenEdge = ({ event }: { event: { from?: string } }) =>
    isOurs({ event }) && !definition.nodes.get(event.from as string)?.targets;
  const sharedRoutes = (sharesOpenRoutes ? names : []).map((name) => [
    eventType(name),
    { target: `.${keys.get(name)}`, guard: isFromOpenEdge },
  ]);

  /** The actor ends with its final event, which stops the run. So that event waits until the run has ended well. */
  async function runOnActor(actor: AnyActorRef, input: unknown, signal: AbortSignal): Promise<void> {
    // An actor that is still starting would put our events aside until later.
    await undefined;
    const send = (event: { type: string }) => asOurs(event, (ours) => actor.send(ours));
    let from = definition.start;
    let finalEvent: { type: string } | undefined;
    await startRun(input, signal, (state, outcome) => {
      send({ type: "state", state } as { type: string });
      if (outcome === undefined) return;
      const event = { type: eventType(outcome), from };
      from = route(from, outcome) as string;
      if (from === END) finalEvent = event;
      else send(event);
    });
    if (finalEvent) send(finalEvent);
  }

  const machine: AnyStateMachine = createMachine({
    id: "workflow",
    description: definition.name,
    context: { state: undefined },
    initial: keys.get(definition.start) as string,
    states: {
      ...Object.fromEntries(nodes.map((node) => [keys.get(node.name), stateFor(node)])),
      [END]: { type: "final" },
    },
    invoke: {
      src: fromPromise<void, { actor: AnyActorRef; input: unknown }>(({ input: { actor, input }, signal }) =>
        runOnActor(actor, input, signal),
      ),
      input: ({ event, self }) => ({ actor: self, input: event.input }),
    },
    on: {
      ...Object.fromEntries(sharedRoutes),
      state: { guard: isOurs, actions: assign(({ event }) => ({ state: event.state })) },
    },
    output: ({ context }) => context.state,
  });

  // A transition depends only on the state and the event, so xstate is asked once for each pair, and runs need no actor.
  const answers = new Map(nodes.map(({ name }) => [name, new Map<StepOutcome, string>()]));

  function route(from: string, outcome: StepOutcome): string | undefined {
    const known = answers.get(from) as Map<StepOutcome, string>;
    let next = known.get(outcome);
    if (next !== undefined) return next;
    const snapshot = machine.resolveState({ value: keys.get(from) as string, context: {} });
    next = asOurs({ type: eventType(outcome), from }, (event) =>
      snapshot.can(event) ? namesByKey.get(transition(machine, snapshot, event)[0].value) : undefined,
    );
    if (next !== undefined) known.set(outcome, next);
    return next;
  }

  return { definition, machine, route };
}
