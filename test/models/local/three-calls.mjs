// Makes three calls in one node, and prints each prompt that reaches the model. A first start is killed in the second.
import { writeSync } from "node:fs";
import { workflow } from "loopwright";
import { generate, model } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";
import { z } from "zod";

const [name, database, action] = process.argv.slice(2);
const local = model(name, { settings: { maxTokens: 200 } });

function watched(request) {
  const prompt = request.messages.at(-1).content;
  writeSync(1, `${prompt}\n`);
  const killed = action === "start" && prompt === "two";
  return local({ ...request, onDelta: () => killed && process.kill(process.pid, "SIGKILL") });
}

const flow = workflow({
  name: "three-calls",
  state: z.object({ replies: z.array(z.string()).default([]) }),
  start: "ask",
  nodes: {
    async ask(_, ctx) {
      const replies = [];
      for (const prompt of ["one", "two", "three"]) replies.push((await generate({ prompt, ctx })).output);
      return { replies };
    },
  },
  edges: { ask: "end" },
});

const options = { store: sqliteStore(database), deps: { model: watched } };
const { status, state } = await (action === "start"
  ? flow.run({}, { ...options, id: "run" })
  : flow.resume("run", { ...options, takeOver: true }));
console.log(`${status}: ${state.replies.join(", ")}`);
