// The other process of these tests. It writes a line to stdout for all that it does to the world.
import { once } from "node:events";
import { agent, tool } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";

import { isSummary, longTalk, smallModel } from "./small-context.mjs";

const [task, path, name] = process.argv.slice(2);
const store = sqliteStore(path);

const parrot = async ({ messages }) => `re ${messages.at(-1).content}`;

if (task === "chat") {
  const session = agent({ name: "helper", model: parrot, window: 4 }).session({ store, id: "shared" });
  for (let turn = 0; turn < 12; turn++) await session.run(`m${turn}`);
} else if (task === "summarize" || task === "go on") {
  const small = smallModel(
    2000,
    ({ messages }) => `${JSON.stringify(messages).match(/FACT/g).length} facts`,
    "in its refusal",
  );
  async function model(request) {
    console.log(
      isSummary(request)
        ? `summary of ${/New messages:\s+.*?(FACT\d+)/s.exec(request.messages[1].content)[1]}`
        : "reply",
    );
    if (task === "summarize" && small.accepted.length === 2) await once(process.stdin.resume(), "end");
    return small(request);
  }
  const helper = agent({ name: "helper", model });
  const running =
    task === "summarize" ? helper.run(longTalk(50), { store, id: "r" }) : helper.resume("r", { store, takeOver: true });
  console.log((await running).output);
} else if (task === "talk") {
  const session = agent({ name: "helper", model: parrot }).session({ store, id: "shared" });
  console.log("ready");
  await once(process.stdin.resume(), "end");
  for (const turn of [1, 2, 3, 4, 5]) await session.run(`${name}${turn}`);
} else {
  const names = ["a", "b", "slow"];
  const tools = names.map((name) =>
    tool({
      name,
      description: "",
      input: {},
      async run() {
        console.log(name);
        if (name === "slow" && task === "start") await once(process.stdin.resume(), "end");
        return `${name} ok`;
      },
    }),
  );
  function model({ messages }) {
    console.log("model");
    if (messages.length > 2) return messages.flatMap(({ role, content }) => (role === "tool" ? content : [])).join();
    const tool_calls = names.map((name) => ({ id: name, type: "function", function: { name, arguments: "{}" } }));
    return { message: { role: "assistant", content: null, tool_calls }, finish: "tool_calls" };
  }
  const helper = agent({ name: "helper", model, tools });
  if (task === "start") await helper.run("Go", { store, id: "r" });
  else console.log((await helper.workflow.resume("r", { store, takeOver: true })).state.output);
}
await store.close();
