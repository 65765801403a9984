// Asks a model, and makes sure that a tool call written as text is not mistaken for its answer.

import { ModelError } from "../error.ts";
import { type CountedReply, toReply } from "../reply.ts";
import { severalTries } from "../tries.ts";
import type { Model, ModelRequest } from "../types.ts";
import { closeCalls } from "./assemble.ts";
import { withLegalName, withRealNames } from "./names.ts";
import { readTextCalls } from "./text.ts";

const MAX_ATTEMPTS = 3;

const CORRECTION =
  'No tool was called. To call one, reply with the call alone, as {"name": "its name", "arguments": {...}}. ' +
  "If you did not mean to call a tool, give your answer again.";

export async function askReadingTextCalls(model: Model, request: ModelRequest): Promise<CountedReply> {
  const { tools, schema } = request;
  if (!tools?.length) return toReply(await model(request));

  const { ask, deltas } = severalTries(request);
  let { messages } = request;
  for (let attempt = 1; ; attempt++) {
    const reply = await ask(model, messages);
    const { message, finish, usage } = reply;
    if (finish !== "stop" || !message.content || message.tool_calls?.length) return reply;

    const reading = readTextCalls(message.content, [...tools, ...tools.map(withLegalName)], schema);
    // A call in the middle of a sentence may only be an example. If the model writes it so twice, it is not run.
    if (reading.kind === "answer" || (reading.kind === "unsure" && attempt > 1)) return reply;
    deltas.reset();
    if (reading.kind === "calls") {
      if (reading.before) deltas.send({ text: reading.before });
      const calls = reading.calls.map((call) => ({ ...call, id: "" }));
      const called = { ...message, content: reading.before || null, ...closeCalls(calls, false) };
      const { logprobs: _, ...rest } = reply;
      return withRealNames({ ...rest, message: called, finish: "tool_calls" }, tools);
    }
    if (attempt === MAX_ATTEMPTS) {
      throw new ModelError(
        "invalid_output",
        `${model.id ?? "The model"} wrote a tool call as text that could not be read, ${MAX_ATTEMPTS} times: ${JSON.stringify(message.content.slice(0, 200))}. Check that the server parses this model's calls: llama.cpp needs --jinja, and vLLM --tool-call-parser.`,
        { usage },
      );
    }
    messages = [...request.messages, message, { role: "user", content: CORRECTION }];
  }
}
