// Asks a model, and makes sure that a tool call written as text is not mistaken for its answer.

import { addUsage } from "@loopwright/engine";
import { resettable } from "../deltas.ts";
import { ModelError, withUsage } from "../error.ts";
import { type CountedReply, toReply } from "../reply.ts";
import type { Message, Model, ModelRequest, ModelUsage } from "../types.ts";
import { closeCalls } from "./assemble.ts";
import { readTextCalls } from "./text.ts";

const MAX_ATTEMPTS = 3;

const CORRECTION =
  'No tool was called. To call one, reply with the call alone, as {"name": "its name", "arguments": {...}}. ' +
  "If you did not mean to call a tool, give your answer again.";

export async function askReadingTextCalls(model: Model, request: ModelRequest): Promise<CountedReply> {
  const { tools, schema, signal } = request;
  if (!tools?.length) return toReply(await model(request));

  const deltas = resettable(request.onDelta);
  let { messages } = request;
  let usage: ModelUsage = {};
  const onUsage = (soFar: ModelUsage) => request.onUsage?.(addUsage(usage, soFar));
  for (let attempt = 1; ; attempt++) {
    let reply: CountedReply;
    try {
      reply = toReply(await model({ ...request, messages, onDelta: deltas.send, onUsage }));
    } catch (error) {
      const own = attempt > 1 && error instanceof ModelError && error !== signal?.reason;
      throw own ? withUsage(error, addUsage(usage, error.usage)) : error;
    }
    usage = addUsage(usage, reply.usage);
    const { message, finish } = reply;
    if (finish !== "stop" || !message.content || message.tool_calls?.length) return { ...reply, usage };

    const reading = readTextCalls(message.content, tools, schema);
    // A model that was asked and still shows a call among other words means it as an example.
    if (reading.kind === "answer" || (reading.kind === "unsure" && attempt > 1)) return { ...reply, usage };
    deltas.reset();
    if (reading.kind === "calls") {
      if (reading.before) deltas.send({ text: reading.before });
      const calls = closeCalls(
        reading.calls.map((call) => ({ ...call, id: "" })),
        false,
      );
      return {
        ...reply,
        message: { ...message, content: reading.before || null, ...calls },
        finish: "tool_calls",
        usage,
      };
    }
    if (attempt === MAX_ATTEMPTS) {
      throw new ModelError(
        "invalid_output",
        `${model.id ?? "The model"} wrote a tool call as text that could not be read, ${MAX_ATTEMPTS} times: ${JSON.stringify(message.content.slice(0, 200))}. Check that the server parses this model's calls: llama.cpp needs --jinja, and vLLM --tool-call-parser.`,
        { usage },
      );
    }
    request.onUsage?.(usage);
    signal?.throwIfAborted();
    messages = [...request.messages, message, { role: "user", content: CORRECTION }] satisfies Message[];
  }
}
