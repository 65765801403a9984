export type { McpConfig, McpServerConfig } from "./config/types.ts";
export { connectMcp, type McpConnection } from "./connect.ts";
export { type LoginOptions, login } from "./login.ts";
