export { type Handler, type HandlerOptions, handler } from "./handler.ts";
export { isLoopback, isToken, listen, serveHandler } from "./http/listen.ts";
export { createJobs, type Hooks } from "./jobs.ts";
export { type McpServerOptions, serveMcp } from "./mcp/serve-mcp.ts";
export { LOCAL_USER, type ServeOptions } from "./options.ts";
