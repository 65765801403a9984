// What users import from "loopwright/mcp".
export {
  connectMcp,
  type LoginOptions,
  login,
  type McpConfig,
  type McpConnection,
  type McpServerConfig,
} from "@loopwright/agents/mcp";
