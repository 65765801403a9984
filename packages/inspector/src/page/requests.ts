// Talks to the inspector's server. Addresses are relative, so each carries the token of the page's own.
import { useEffect, useState } from "preact/hooks";

type Query = Record<string, string | number | undefined>;

export interface Loaded<T> {
  value?: T | undefined;
  error?: Error | undefined;
}

export class Offline extends Error {
  override message = "The inspector is not answering. Trying again…";
}

async function call<T>(address: string, init: RequestInit): Promise<T | undefined> {
  const offline = () => Promise.reject(new Offline());
  const response = await fetch(`api/${address}`, init).catch(offline);
  const body = await response.text().catch(offline);
  if (!response.ok) throw new Error(body);
  return body ? JSON.parse(body) : undefined;
}

export function searchOf(query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
}

interface Refresh {
  /** Asks again when this changes, showing the old value meanwhile. */
  version?: unknown;
  /** Keeps asking, with this many milliseconds between. */
  every?: number;
}

/** Loads a value, and keeps trying while the server cannot be reached. */
export function useLoaded<T>(name: string, query: Query, { version, every }: Refresh = {}): Loaded<T> {
  const address = `${name}?${searchOf(query)}`;
  const [loaded, setLoaded] = useState<Loaded<T> & { address?: string }>({});

  useEffect(() => {
    const stop = new AbortController();
    let timer: ReturnType<typeof setTimeout>;
    let known: string | undefined;
    async function load() {
      const began = performance.now();
      let wait = every;
      try {
        const value = await call<T & { tag?: string }>(known ? `${address}&known=${known}` : address, stop);
        if (every) known = value?.tag ?? known;
        setLoaded((old) => (value || old.error ? { address, value: value ?? old.value } : old));
      } catch (error) {
        if (stop.signal.aborted) return;
        if (error instanceof Offline) wait = 1000;
        setLoaded((old) => ({
          address,
          value: old.address === address ? old.value : undefined,
          error: error as Error,
        }));
      }
      // A run that is slow to load is asked for less often, which leaves the server time for other requests.
      if (wait && !stop.signal.aborted) timer = setTimeout(load, Math.max(wait, 2 * (performance.now() - began)));
    }
    load();
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [address, version, every]);

  return loaded.address === address ? loaded : {};
}

/** Sends a resume or a fork, and keeps what a form shows of it. `body` may throw, to complain about the form. */
export function useAction(name: "resume" | "fork", onDone: (id: string) => void) {
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({});
  async function send(body: () => object) {
    setState({ busy: true });
    try {
      const headers = { "content-type": "application/json" };
      const reply = await call<{ id: string }>(name, { method: "POST", headers, body: JSON.stringify(body()) });
      setState({});
      if (reply) onDone(reply.id);
    } catch (error) {
      const lost = "The inspector did not answer. Look at the run before you try again.";
      setState({ error: error instanceof Offline ? lost : (error as Error).message });
    }
  }
  return { ...state, send };
}
