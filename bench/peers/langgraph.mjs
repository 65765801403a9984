// LangGraph.js at its quickest: annotations, which validate nothing, and no checkpointer unless the row needs one.
import { Annotation, Command, DeltaChannel, END, START, StateGraph } from "@langchain/langgraph";
import { note } from "../engine/rows.mjs";

/** Routing by a command costs about a quarter less than a conditional edge, which is a runnable of its own. */
const loop = (update, again, node) => new Command({ update, goto: again ? node : END });

export function cycle() {
  const graph = new StateGraph(Annotation.Root({ n: Annotation(), size: Annotation() }))
    .addNode("count", (s) => loop({ n: s.n + 1 }, s.n + 1 < s.size, "count"), { ends: ["count", END] })
    .addEdge(START, "count")
    .compile();
  return { run: async (size) => (await graph.invoke({ n: 0, size }, { recursionLimit: size + 1 })).n };
}

export async function sqlite(path, isSynced) {
  const { SqliteSaver } = await import("@langchain/langgraph-checkpoint-sqlite");
  const checkpointer = SqliteSaver.fromConnString(path);
  checkpointer.db.pragma(`synchronous = ${isSynced ? "FULL" : "NORMAL"}`);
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
