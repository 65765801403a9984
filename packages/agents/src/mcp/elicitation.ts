// A server's request for input, as a question of the run.

import type { Context } from "@loopwright/engine";
import type { ElicitRequestParams, ElicitResult } from "@modelcontextprotocol/client";
import { z } from "zod";
import type { Server } from "./server.ts";

export async function askPerson(
  request: ElicitRequestParams,
  { spec, label, redact }: Server,
  tool: string,
  ctx: Context,
): Promise<ElicitResult> {
  // The person must be able to tell a server's words from the application's.
  const prompt = `${label} asks: ${redact(request.message)}`;
  if (!ctx.canAsk) {
    throw new Error(`${prompt}\nThe call was cancelled, as this run has no "store" or "onQuestion" to reach a person.`);
  }
  const data = { server: spec.name, tool };

  if (request.mode === "url") {
    const visited = await ctx.ask("mcp_input", {
      prompt: `${prompt}\nOpen ${request.url} and answer yes when you are done.`,
      schema: z.boolean(),
      data: { ...data, url: request.url },
    });
    return { action: visited ? "accept" : "decline" };
  }

  const form = { ...request.requestedSchema, additionalProperties: false };
  const schema =
    Object.keys(form.properties).length === 0
      ? z.boolean()
      : z.union([z.fromJSONSchema(form as z.core.JSONSchema.JSONSchema), z.literal(false)]);
  const answer = await ctx.ask<unknown>("mcp_input", { prompt, schema, data });
  if (answer === false) return { action: "decline" };
  return { action: "accept", content: answer === true ? {} : (answer as ElicitResult["content"]) };
}
