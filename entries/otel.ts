// What users import from "loopwright/otel".
export { type TraceOptions, traceRuns } from "@loopwright/otel";
