// What users import from "loopwright/testing".
export {
  exportRun,
  type MockServer,
  type MockServerOptions,
  mockServer,
  type Recording,
  type Replayed,
  replay,
  type ScriptedModel,
  type ScriptedReply,
  scripted,
  type TestClock,
  testClock,
} from "@loopwright/testing";
