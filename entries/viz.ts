// What users import from "loopwright/viz".
export { type InspectOptions, type Inspector, inspect } from "@loopwright/inspector";
export { type DiagramOptions, type RenderOptions, render, toMermaid } from "@loopwright/viz";
