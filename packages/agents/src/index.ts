export { agent } from "./agent.ts";
export { type FilesystemOptions, filesystem } from "./capabilities/filesystem.ts";
export { type ShellOptions, shell } from "./capabilities/shell.ts";
export { type WikipediaOptions, wikipedia } from "./capabilities/wikipedia.ts";
export type { AgentEvents } from "./events.ts";
export { knowledge } from "./knowledge/knowledge.ts";
export type { Citation, Hit, Knowledge, KnowledgeOptions } from "./knowledge/types.ts";
export { type Fact, hasFacts } from "./memory/facts.ts";
export { type Memories, memories } from "./memory/memories.ts";
export { type MemoryOptions, memory } from "./memory/memory.ts";
export { endTurn } from "./sessions/end.ts";
export { latestTurn, nextTurnId, turnOf, turnsOfMessage } from "./sessions/turns.ts";
export { askInTerminal } from "./terminal.ts";
export { type Capability, type Tool, type ToolContext, tool } from "./tools/tool.ts";
export type {
  Agent,
  AgentOptions,
  AgentResult,
  AgentState,
  Approval,
  Approve,
  ProposedCall,
  Session,
  ToolCallRecord,
} from "./types.ts";
