// The peers' agents at their quickest, with no memory or store. Each takes a server's URL, and gives a function for a
// turn that streams its replies and one for a turn that does not.
import { z } from "zod";
import { PROMPT, SYSTEM, TOOL, tide } from "../agent/turn.mjs";

const Input = z.object({ port: z.string() });

async function sdkModel(baseURL) {
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({ name: "mock", baseURL })("mock");
}

export async function aiSdk(url) {
  const { generateText, stepCountIs, streamText, tool } = await import("ai");
  const tools = { [TOOL.name]: tool({ description: TOOL.description, inputSchema: Input, execute: tide }) };
  const options = { model: await sdkModel(url), system: SYSTEM, prompt: PROMPT, tools, stopWhen: stepCountIs(10) };
  return { streamed: async () => streamText(options).text, whole: async () => (await generateText(options)).text };
}

export async function langGraph(url) {
  const { tool } = await import("@langchain/core/tools");
  const { createReactAgent } = await import("@langchain/langgraph/prebuilt");
  const { ChatOpenAI } = await import("@langchain/openai");
  const llm = new ChatOpenAI({ model: "mock", apiKey: "none", configuration: { baseURL: url } });
  const pilot = createReactAgent({ llm, prompt: SYSTEM, tools: [tool(tide, { ...TOOL, schema: Input })] });
  const input = () => ({ messages: [{ role: "user", content: PROMPT }] });
  return {
    async streamed() {
      let state;
      for await (const [mode, value] of await pilot.stream(input(), { streamMode: ["messages", "values"] })) {
        if (mode === "values") state = value;
      }
      return state.messages.at(-1).content;
    },
    whole: async () => (await pilot.invoke(input())).messages.at(-1).content,
  };
}

export async function mastra(url) {
  const { Agent } = await import("@mastra/core/agent");
  const { createTool } = await import("@mastra/core/tools");
  const { name, description } = TOOL;
  const tools = {
    [name]: createTool({ id: name, description, inputSchema: Input, execute: async (args) => tide(args) }),
  };
  const pilot = new Agent({ id: "pilot", name: "pilot", instructions: SYSTEM, model: await sdkModel(url), tools });
  return {
    streamed: async () => (await pilot.stream(PROMPT, { maxSteps: 10 })).text,
    whole: async () => (await pilot.generate(PROMPT, { maxSteps: 10 })).text,
  };
}
