export { type Arrow, type Box, type Diagram, diagramOf } from "./diagram.ts";
export { type DiagramOptions, toMermaid } from "./mermaid.ts";
export { type RenderOptions, render } from "./render.ts";
export { visitCounter } from "./visits.ts";
