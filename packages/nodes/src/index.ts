export * from "../../models/src/index.ts";
export * from "./agents/index.ts";
export * from "./capabilities/index.ts";
export * from "./output/index.ts";
