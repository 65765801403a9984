export type { Generated } from "./answer.ts";
export { generate } from "./generate.ts";
export { structured, text } from "./nodes.ts";
