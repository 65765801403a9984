export { unnamed as default } from "../workflows.mjs";
export { deps } from "./deps.mjs";
