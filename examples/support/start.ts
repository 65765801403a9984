// Indexes the help pages, and starts the chat.
import { existsSync } from "node:fs";
import { sqliteStore } from "loopwright/sqlite";
import support, { help } from "./agent.ts";
import { startSupport } from "./server.ts";

if (existsSync(".env")) process.loadEnvFile();
// Of the small local models, this one does best at choosing between documents and tools. It is a download of 5.1 GB.
const model = process.env.LOOPWRIGHT_MODEL?.trim() || "local/ibm-granite/granite-3.3-2b-instruct";

console.log("Indexing the help pages.");
const { unread } = await help.update({ onProgress: ({ done, total }) => console.log(`  ${done} of ${total}`) });
for (const problem of unread) console.warn(problem);

const store = sqliteStore(".loopwright/runs.db");
const { url } = await startSupport({ support, store, model, port: Number(process.env.PORT ?? 0) });
console.log(`This chat uses ${model}. For another model, set LOOPWRIGHT_MODEL.`);
if (model.startsWith("local")) console.log("If it is not on this machine yet, the first reply waits for its download.");
console.log(`Open ${url} in a browser. Ctrl-C stops it.`);
