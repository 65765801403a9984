// Talks to the inspector's server. Addresses are relative, so each includes the token of the page's own address.

import type { Issue } from "@loopwright/base";
import { useEffect, useRef, useState } from "preact/hooks";

type Query = Record<string, string | number | undefined>;

export interface Loaded<T> {
  value?: T | undefined;
  error?: Error | undefined;
}

export class Offline extends Error {
  override message = "The inspector is not answering. Trying again…";
}

/** Why a form was refused, by the page or by the server. */
export class FormError extends Error {
  readonly issues: readonly Issue[];

  constructor(message: string, issues: readonly Issue[] = []) {
    super(message);
    this.issues = issues;
  }
}

export async function fetchJson<T>(address: string, init: RequestInit = {}): Promise<T | undefined> {
  const offline = () => Promise.reject(new Offline());
  const headers = { accept: "application/json", "content-type": "application/json" };
  const response = await fetch(`api/${address}`, { ...init, headers }).catch(offline);
  const text = await response.text().catch(offline);
  const body = response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : undefined;
  if (!response.ok) throw new FormError(body?.message ?? text, body?.issues);
  return body;
}

export function queryString(query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
}

export const request = <T>(name: string, query: Query) => fetchJson<T>(`${name}?${queryString(query)}`);

interface Refresh<T> {
  /** Asks again when this changes, showing the old value meanwhile. */
  version?: unknown;
  /** Keeps asking, with this many milliseconds between. */
  every?: number;
  /** Asks only for what is new, and joins it to the value so far. It gives nothing if nothing has changed. */
  update?: (old: T) => Promise<T | undefined>;
}

/**
 * Loads a value, and keeps trying while the server cannot be reached. Requests for one value take turns, so a version
 * that changes faster than the server answers does not starve it.
 */
export function useLoaded<T>(name: string, query: Query, { version, every, update }: Refresh<T> = {}) {
  const address = `${name}?${queryString(query)}`;
  const [shown, setShown] = useState<Loaded<T> & { address?: string }>({});
  const reload = useRef(async () => {});

  useEffect(() => {
    let loaded: Loaded<T> = {};
    let timer: ReturnType<typeof setTimeout>;
    let [active, isQueued, queue] = [true, false, Promise.resolve()];

    async function load() {
      isQueued = false;
      clearTimeout(timer);
      const began = performance.now();
      const old = loaded;
      try {
        const value = await (update && old.value ? update(old.value) : fetchJson<T>(address));
        if (value !== undefined || old.error) loaded = { value: value ?? old.value };
      } catch (error) {
        loaded = { value: old.value, error: error as Error };
      }
      if (!active) return;
      if (loaded !== old) setShown({ ...loaded, address });
      const wait = loaded.error instanceof Offline ? 1000 : every;
      // A value that is slow to load is asked for less often, which leaves the server time for other requests.
      if (wait) timer = setTimeout(reload.current, Math.max(wait, 2 * (performance.now() - began)));
    }

    reload.current = () => {
      if (!isQueued) queue = queue.then(load);
      isQueued = true;
      return queue;
    };
    return () => {
      active = false;
      clearTimeout(timer);
    };
  }, [address, every]);
  useEffect(() => void reload.current(), [address, every, version]);

  const loaded: Loaded<T> = shown.address === address ? shown : {};
  const last = useRef(loaded.value);
  last.current = loaded.value ?? last.current;
  return {
    value: loaded.value,
    error: loaded.error,
    /** The value, or while another page of a list loads the one before, so that the button just pressed keeps the focus. */
    latest: last.current,
    reload: () => reload.current(),
  };
}

/**
 * Sends an action, one at a time, and keeps what a form shows of it. `body` may throw a `FormError`. The form stays
 * busy until `refresh` has shown the outcome. `send` resolves to whether the action was taken.
 */
export function useAction(name: string, onDone: (id: string, reply: unknown) => void, refresh?: () => Promise<void>) {
  const [state, setState] = useState<{ busy: boolean; error?: FormError }>({ busy: false });
  const isSending = useRef(false);

  async function send(body: () => object | Promise<object>) {
    if (isSending.current) return false;
    isSending.current = true;
    setState({ busy: true });
    let error: FormError | undefined;
    try {
      const reply = await fetchJson<{ id: string }>(name, { method: "POST", body: JSON.stringify(await body()) });
      onDone(reply?.id ?? "", reply);
    } catch (thrown) {
      const noAnswer = "The inspector did not answer. Look at the run before you try again.";
      error =
        thrown instanceof FormError
          ? thrown
          : new FormError(thrown instanceof Offline ? noAnswer : (thrown as Error).message);
    }
    await refresh?.();
    isSending.current = false;
    setState({ busy: false, error });
    return !error;
  }
  return { ...state, send };
}
