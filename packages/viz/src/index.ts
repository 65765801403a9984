export { type DiagramOptions, toMermaid } from "./diagram/mermaid.ts";
export { type RenderOptions, render } from "./diagram/render.ts";
export { inspect } from "./inspector/inspect.ts";
export type { InspectOptions, Inspector } from "./inspector/options.ts";
