// What a program must import to make an agent on an OpenAI-compatible server. It is here so that the peers are found.
export const importAgents = {
  langgraph: () => Promise.all([import("zod"), import("@langchain/langgraph/prebuilt"), import("@langchain/openai")]),
  mastra: () => Promise.all([import("zod"), import("@mastra/core/agent"), import("@mastra/core/tools")]),
};
