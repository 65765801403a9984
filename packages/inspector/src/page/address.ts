// What the page shows lives in the address's fragment, so that links, reloads and the back button work.
import { useEffect, useState } from "preact/hooks";
import { queryString } from "./requests.ts";

const FILTER = ["search", "status", "workflow", "offset"] as const;

export interface Address extends Partial<Record<(typeof FILTER)[number], string>> {
  /** "start", "report" or "memories", or for a run "activity", "state", "conversation", "source" or "compare". */
  view?: string;
  run?: string;
  /** The chosen step. With `follow`, the newest is shown instead. */
  row?: string;
  follow?: string;
  /** Which of the step's grounded answers is shown. */
  answer?: string;
  /** The position of the open question on show, and of the first wait. */
  question?: string;
  wait?: string;
  /** The run to compare with. */
  with?: string;
  /** In a report: whose cases are listed, which of them, in which field, and from which one on. */
  model?: string;
  list?: string;
  field?: string;
  case?: string;
}

type Change = { [K in keyof Address]?: string | number | undefined };

const current = (): Address => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** The present address, with these parts changed. */
export const linkWith = (change: Change) => `#${queryString({ ...current(), ...change })}`;

/** Another run or view, with the list's filter kept. */
export function linkTo(target: Change): string {
  const address = current();
  return `#${queryString({ ...target, ...Object.fromEntries(FILTER.map((name) => [name, address[name]])) })}`;
}

/** Changes the address without adding to the browser's history. */
export const changeAddress = (change: Change) => location.replace(linkWith(change));

export function useAddress(): Address {
  const [, setHash] = useState(location.hash);
  useEffect(() => {
    const update = () => setHash(location.hash);
    update();
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return current();
}
