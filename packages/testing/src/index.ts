export { type TestClock, testClock } from "./clock.ts";
export { exportRun } from "./recording/export.ts";
export type { Recording } from "./recording/format.ts";
export { type Replayed, replay } from "./replay/index.ts";
export { type ScriptedModel, type ScriptedReply, scripted } from "./scripted.ts";
export { type MockServer, type MockServerOptions, mockServer } from "./server/index.ts";
