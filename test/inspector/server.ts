import { memoryStore } from "loopwright";
import { inspect } from "loopwright/viz";
import { onTestFinished } from "vitest";

/** Serves an inspector until the test ends. */
export async function start({ store = memoryStore(), ...options } = {}) {
  const { url, close } = await inspect({ store, ...options });
  onTestFinished(close);
  const read = async (address) => (await fetch(`${url}api/${address}`)).json();
  const post = (name, body) => fetch(`${url}api/${name}`, { method: "POST", body: JSON.stringify(body) });
  return { store, url, close, read, post };
}
