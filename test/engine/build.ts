import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { workflow } from "loopwright";
import { onTestFinished } from "vitest";
import { z } from "zod";

/** A workflow that runs `nodes` in order. Its state takes any key unless `options` has a schema. */
export function line(nodes, options = {}) {
  const names = Object.keys(nodes);
  const edges = Object.fromEntries(names.map((name, index) => [name, names[index + 1] ?? "end"]));
  return workflow({
    name: "test",
    state: z.looseObject({}),
    start: names[0],
    nodes,
    ...options,
    edges: { ...edges, ...options.edges },
  });
}

export const failure = (promise) =>
  promise.then(
    (result) => Promise.reject(new Error(`Expected a failure, but the run is ${result?.status}.`)),
    (error) => error,
  );

export const confirm = (ctx, name = "ok", prompt = "Go on?") => ctx.ask(name, { prompt, schema: z.boolean() });

export function gate() {
  let open = (_value?: unknown) => {};
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

export const never = () => new Promise(() => {});

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "loopwright-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The same store, with `before` called ahead of each write. */
export function watchWrites(store, before) {
  const backend = { ...store.backend };
  for (const method of ["create", "append", "finish"]) {
    backend[method] = async (...args) => {
      await before(method, args);
      return store.backend[method](...args);
    };
  }
  return { ...store, backend };
}

/** The `answers` that give this answer to a stored run's first open question. */
export const answering = async (store, id, answer) => ({ [(await store.load(id)).questions[0].id]: answer });
