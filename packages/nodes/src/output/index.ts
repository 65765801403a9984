export { generate } from "./generate.ts";
export type { Generated } from "./heal.ts";
export { structured, text } from "./nodes.ts";
