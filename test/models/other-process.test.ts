import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { tempFolder } from "./setup.ts";

// Each process has a server of its own, which refuses a wrong signature or a call with no result.
const PROGRAM = `
  import { toStandardJsonSchema } from "@valibot/to-json-schema";
  import { tool } from "ai";
  import { createJiti } from "jiti";
  import { agent } from "loopwright/nodes";
  import { sqliteStore } from "loopwright/sqlite";
  import * as v from "valibot";

  const [path, step] = process.argv.slice(1);
  const { anthropicModel } = await createJiti(process.cwd() + "/").import("./test/models/ai-sdk-servers.ts");
  const { languageModel, sent } = anthropicModel([
    step === "start" ? { thought: "Refund it.", calls: [{ name: "refund", args: { euros: 30 } }] } : { text: '{"refunded":30}' },
  ]);
  const paid = [];
  const refund = tool({
    description: "Refunds an order",
    inputSchema: toStandardJsonSchema(v.object({ euros: v.number() })),
    needsApproval: true,
    execute: ({ euros }) => paid.push(euros),
  });
  const schema = toStandardJsonSchema(v.object({ refunded: v.number() }));
  const clerk = agent({ name: "clerk", model: languageModel, tools: { refund }, schema });
  const store = sqliteStore(path);
  const { status, output, usage } =
    step === "start" ? await clerk.run("Refund 30 euros", { store, id: "r" }) : await clerk.resume("r", { store, answer: true });
  console.log(JSON.stringify({ status, output, usage, paid, sent }));`;

test("an agent on Anthropic, with an AI SDK tool and a valibot schema, is approved and finished in another process", async () => {
  const path = join(tempFolder(), "runs.db");
  const run = async (step) =>
    JSON.parse(
      (await promisify(execFile)(process.execPath, ["--input-type=module", "-e", PROGRAM, path, step])).stdout,
    );
  expect(await run("start")).toMatchObject({ status: "paused", paid: [] });

  const { sent, ...result } = await run("approve");
  expect(result).toMatchObject({ status: "done", output: { refunded: 30 }, paid: [30], usage: { requests: 2 } });
  expect(sent).toHaveLength(1);
  expect(sent[0].messages[1].content).toMatchObject([
    { type: "thinking", thinking: "Refund it.", signature: "SIGNED" },
    { type: "tool_use", id: "toolu_0", input: { euros: 30 } },
  ]);
});
