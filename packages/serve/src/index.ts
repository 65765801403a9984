export { type Handler, type HandlerOptions, handler } from "./handler.ts";
export { type McpServerOptions, serveMcp } from "./mcp/serve-mcp.ts";
