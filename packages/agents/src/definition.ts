// An agent as it was defined, and the agents that it can hand a conversation to.
import type { Options } from "./options.ts";
import type { Guard, Handoffs } from "./types.ts";

export interface Definition {
  readonly name: string;
  /** False if `name` is only the default. */
  readonly isNamed?: boolean;
  readonly description?: string | undefined;
  readonly guard?: Guard | undefined;
  readonly handoffs?: Handoffs | undefined;
  /** The options that a call can override. */
  readonly options: Options;
}

/** The agents that this one names in `handoffs`. */
export function handoffsOf({ name, handoffs = [] }: Definition): Definition[] {
  const agents: unknown = typeof handoffs === "function" ? handoffs() : handoffs;
  const found = Array.isArray(agents)
    ? agents.map((other) => other?.workflow?.about?.agent as Definition | undefined)
    : [undefined];
  if (found.every((definition) => definition !== undefined)) return found;
  const fix = "To name one that is defined later, give a function that returns the list.";
  throw new TypeError(`Agent "${name}": "handoffs" must be a list of agents that agent() made. ${fix}`);
}

/** `first` and every agent that a conversation with it can reach, by name. */
export function teamOf(first: Definition): ReadonlyMap<string, Definition> {
  const team = new Map([[first.name, first]]);
  // A map's iterator also visits the entries that are added meanwhile.
  for (const member of team.values()) {
    for (const other of handoffsOf(member)) {
      if ((team.get(other.name) ?? other) !== other) {
        throw new TypeError(`Two agents that hand off to each other are named "${other.name}". Give each a "name".`);
      }
      team.set(other.name, other);
    }
  }
  return team;
}
