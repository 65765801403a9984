export { inspect } from "../../inspector/src/inspect.ts";
export type { InspectOptions, Inspector } from "../../inspector/src/options.ts";
export { type DiagramOptions, toMermaid } from "./mermaid.ts";
export { type RenderOptions, render } from "./render.ts";
