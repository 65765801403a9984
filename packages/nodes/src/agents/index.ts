export { agent } from "./agent.ts";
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
