export * from "./agents/index.ts";
export * from "./capabilities/index.ts";
export * from "./models/index.ts";
export * from "./output/index.ts";
