// npx jiti examples/analytics/start.ts ["A question of your own" …]
import type { RunEvent } from "loopwright";
import { sqliteStore } from "loopwright/sqlite";
import { analyst } from "./analyst.ts";
import { createDatabase } from "./database.ts";
import { QUESTIONS, script } from "./script.ts";

const ownModel = process.env.LOOPWRIGHT_MODEL?.trim();
const ownQuestions = process.argv.slice(2);
if (!ownModel && ownQuestions.length > 0) {
  console.error("The scripted model knows only its two questions. Set LOOPWRIGHT_MODEL to ask your own.");
  process.exit(2);
}
if (ownModel) console.log(`This run uses ${ownModel}.`);
else {
  console.log("This run uses a scripted model: its queries and wording are written in advance.");
  console.log("The figures and the chart come from the database. For a real model, set LOOPWRIGHT_MODEL.");
}

const today = new Date().toISOString().slice(0, 10);
const database = "out/analytics/users.db";
createDatabase(database, today);
const runs = "out/analytics/runs.db";
const store = sqliteStore(runs);
const chat = analyst({ database, charts: "out/analytics", today }).session({ store, model: ownModel || script(today) });

// A model's text may hold control characters, which a terminal would obey.
const print = (text: string) => console.log(text.replace(/[^\P{Cc}\n\t]/gu, ""));
const clip = (text: string) => (text.length > 200 ? `${text.slice(0, 200)}…` : text);

for (const question of ownQuestions.length > 0 ? ownQuestions : QUESTIONS) {
  print(`\nYou: ${question}`);
  const trace: string[] = [];
  const onEvent = (event: RunEvent) => {
    if (event.type === "tool.start") print(`  → ${event.tool} ${JSON.stringify(event.args)}`);
    if (event.type === "tool.end") print(`  ← ${clip(event.error ?? JSON.stringify(event.result))}`);
    if (event.type === "node.end") trace.push(`${event.node} (${Math.round(event.ms)} ms)`);
  };
  const { status, output, usage } = await chat.run(question, { onEvent });
  print(status === "done" ? `Analyst: ${output}` : "The analyst reached its limit of steps with no answer.");
  print(`Trace: ${trace.join(" → ")}; ${usage.requests} model calls`);
  if (status !== "done") process.exitCode = 1;
}

await store.close();
print(`\nTo see the conversation and its charts: npx loopwright inspect --store ${runs}`);
