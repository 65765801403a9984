// What users import from "loopwright/serve".
export { type Handler, type HandlerOptions, handler, type McpServerOptions, serveMcp } from "@loopwright/serve";
