// npm run support
import { sqliteStore } from "loopwright/sqlite";
import { script } from "./script.ts";
import { startSupport } from "./server.ts";

const ownModel = process.env.LOOPWRIGHT_MODEL?.trim();
const store = sqliteStore(".loopwright/runs.db");
const { url } = await startSupport({ store, model: ownModel || script, port: Number(process.env.PORT ?? 0) });

console.log(
  ownModel ? `This chat uses ${ownModel}.` : "This chat uses a scripted model. For a real one, set LOOPWRIGHT_MODEL.",
);
console.log(`Open ${url} in a browser. Ctrl-C stops it.`);
