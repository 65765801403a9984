// A program that install.test.ts bundles.
import { workflow } from "loopwright";
import { model, structured } from "loopwright/nodes";
import { sqliteStore } from "loopwright/sqlite";
import { z } from "zod";

// A provider by name, so that its wire code is loaded too. The requests go no further than this function.
const chunk = {
  choices: [{ index: 0, delta: { role: "assistant", content: "{'euros': 40,}" }, finish_reason: "stop" }],
};
const fetch = async () =>
  new Response(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`, {
    headers: { "content-type": "text/event-stream" },
  });
const flow = workflow({
  name: "refund",
  state: z.object({ claim: z.object({ euros: z.number() }).optional(), ok: z.boolean().optional() }),
  start: "read",
  nodes: {
    read: structured({
      model: model("openai/gpt-4o", { apiKey: "none", fetch }),
      schema: z.object({ euros: z.number() }),
      prompt: "Read it.",
      into: "claim",
    }),
    ask: async (_s, ctx) => ({ ok: await ctx.ask("ok", { prompt: "Pay?", schema: z.boolean() }) }),
  },
  edges: { read: "ask", ask: "end" },
});
async function main() {
  const store = sqliteStore("bundled.db");
  const { id } = await flow.run({}, { store });
  console.log(JSON.stringify((await flow.resume(id, { store, answer: true })).state));
  await store.close();
}
main();
