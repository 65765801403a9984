// LangGraph.js at its quickest: annotations, which validate nothing, and no checkpointer unless the row needs one.
import { Annotation, Command, DeltaChannel, END, Send, START, StateGraph } from "@langchain/langgraph";
import "zod";
import { CONCURRENCY, delay, note, upTo } from "../engine/rows.mjs";

/** Routing by a command costs about a quarter less than a conditional edge, which is a runnable of its own. */
const loop = (update, again, node) => new Command({ update, goto: again ? node : END });

export function cycle() {
  const graph = new StateGraph(Annotation.Root({ n: Annotation(), size: Annotation() }))
    .addNode("count", (s) => loop({ n: s.n + 1 }, s.n + 1 < s.size, "count"), { ends: ["count", END] })
    .addEdge(START, "count")
    .compile();
  return { run: async (size) => (await graph.invoke({ n: 0, size }, { recursionLimit: size + 1 })).n };
}

export function runs() {
  const graph = new StateGraph(Annotation.Root({ n: Annotation() }))
    .addNode("add", (s) => ({ n: s.n + 1 }))
    .addNode("double", (s) => ({ n: s.n * 2 }))
    .addNode("subtract", (s) => ({ n: s.n - 3 }))
    .addEdge(START, "add")
    .addEdge("add", "double")
    .addEdge("double", "subtract")
    .addEdge("subtract", END)
    .compile();
  return {
    async run(size) {
      const results = [];
      for (let n = 0; n < size; n++) results.push((await graph.invoke({ n })).n);
      return results;
    },
  };
}

/** A reducer that copied the list for each write would cost the square of its length. */
function pushed(list, item) {
  list.push(item);
  return list;
}

export function fanout() {
  const State = Annotation.Root({ items: Annotation(), results: Annotation({ reducer: pushed, default: () => [] }) });
  const graph = new StateGraph(State)
    .addNode("double", ({ item }) => ({ results: item * 2 }))
    .addConditionalEdges(START, (s) => s.items.map((item) => new Send("double", { item })))
    .addEdge("double", END)
    .compile();
  // With no limit, the cost of an item grows with the number of items.
  return { run: async (size) => (await graph.invoke({ items: upTo(size) }, { maxConcurrency: CONCURRENCY })).results };
}

export async function sqlite(path) {
  const { SqliteSaver } = await import("@langchain/langgraph-checkpoint-sqlite");
  const checkpointer = SqliteSaver.fromConnString(path);
  // A delta channel stores each write, where a plain one stores the whole list at every step.
  const notes = new DeltaChannel((list, writes) => list.concat(writes));
  const append = (s) => loop({ notes: note(s.notes.length) }, s.notes.length + 1 < s.size, "append");
  const graph = new StateGraph(Annotation.Root({ notes: () => notes, size: Annotation() }))
    .addNode("append", append, { ends: ["append", END] })
    .addEdge(START, "append")
    .compile({ checkpointer });
  let configurable;
  return {
    async run(size) {
      configurable = { thread_id: crypto.randomUUID() };
      // "sync" stores a step before the next starts, as we do, and costs no more CPU than the default.
      return (await graph.invoke({ size }, { configurable, durability: "sync", recursionLimit: size + 1 })).notes;
    },
    stored: async () => (await graph.getState({ configurable })).values.notes,
    close: () => checkpointer.db.close(),
  };
}

export function waiting() {
  const graph = new StateGraph(Annotation.Root({ n: Annotation() }))
    .addNode("wait", (s) => delay.wait({ n: s.n + 1 }))
    .addEdge(START, "wait")
    .addEdge("wait", END)
    .compile();
  return { run: (size) => Promise.all(upTo(size).map(async (n) => (await graph.invoke({ n })).n)) };
}
