export { type Handler, type HandlerOptions, handler } from "./handler.ts";
export { hasToken, isLoopback, listen } from "./http/listen.ts";
export { type McpServerOptions, serveMcp } from "./mcp/serve-mcp.ts";
export type { ServeOptions } from "./options.ts";
export { LOCAL_USER } from "./options.ts";
