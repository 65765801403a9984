// Makes refund.json from a scripted model. For a real run, it is `loopwright export <id> > refund.json`.
import { writeFile } from "node:fs/promises";
import { memoryStore } from "loopwright";
import { exportRun, scripted } from "loopwright/testing";
import support from "./flow.ts";

const model = scripted([
  '{"order": "A-1042", "wants": "money back"}',
  '{"order": "A-1042", "wants": "refund"}',
  "We are sorry that your kettle leaks. Your refund is on its way.",
]);
const options = { store: memoryStore(), deps: { model } };

await support.run(
  { message: "The kettle from order A-1042 leaks. I want my money back." },
  { ...options, id: "refund" },
);
await support.resume("refund", { ...options, answer: true });

const recording = await exportRun(options.store, "refund");
await writeFile(new URL("refund.json", import.meta.url), `${JSON.stringify(recording, null, 2)}\n`);
