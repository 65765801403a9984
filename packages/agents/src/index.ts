export { agent } from "./agent.ts";
export { type FilesystemOptions, filesystem } from "./capabilities/filesystem.ts";
export { type ShellOptions, shell } from "./capabilities/shell.ts";
export { type WikipediaOptions, wikipedia } from "./capabilities/wikipedia.ts";
export { latestTurn, nextTurnId, turnOf } from "./sessions/turns.ts";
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
