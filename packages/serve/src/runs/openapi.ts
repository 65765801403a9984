// The OpenAPI 3.1 document of a workflow's routes.
import type { Workflow } from "@loopwright/engine";
import { inputSchema, outputSchema, placedAt } from "./schemas.ts";
import type { Allowed } from "./view.ts";

const STRING = { type: "string" };
const TIME = { type: "number", description: "Milliseconds since the epoch" };
const JSON_SCHEMA = { type: "object", description: "A JSON Schema" };

const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const json = (schema: object) => ({ "application/json": { schema } });
const body = (schema: object) => ({ required: true, content: json(schema) });
const list = (items: object) => ({ type: "array", items });
const inPath = (name: string, schema: object) => ({ name, in: "path", required: true, schema });
const header = (name: string, description: string) => ({ name, in: "header", description, schema: STRING });

function object(required: Record<string, object>, optional: Record<string, object> = {}) {
  return { type: "object", properties: { ...required, ...optional }, required: Object.keys(required) };
}

function responses(status: number, description: string, content: object, others?: object) {
  const refusal = { description: "The request was refused, or failed", content: json(ref("Error")) };
  return { [status]: { description, content }, ...others, default: refusal };
}

/** The JSON Schema of a `RunView`. */
export function runSchema(output: object) {
  const question = object(
    { id: STRING, name: STRING, prompt: STRING, schema: JSON_SCHEMA },
    { data: {}, suggestion: {}, until: TIME },
  );
  const signal = object({ name: STRING }, { schema: JSON_SCHEMA, until: TIME });
  const status = { type: "string", enum: ["running", "paused", "done", "failed", "aborted"] };
  return object(
    { id: STRING, status, output, questions: list(question), signals: list(signal) },
    { wakeAt: TIME, error: object({ code: STRING }) },
  );
}

export function openApiDocument(flow: Workflow, basePath: string, { answers, signals }: Allowed): object {
  const id = inPath("id", STRING);
  const key = header("Idempotency-Key", "A request that is repeated with the same key takes effect once");

  const start = {
    operationId: "startRun",
    summary: "Start a run",
    parameters: [key],
    requestBody: body(ref("Input")),
    responses: responses(202, "The run is stored and has begun", json(object({ id: STRING }))),
  };
  const read = {
    operationId: "getRun",
    summary: "Read a run",
    parameters: [id],
    responses: responses(200, "The run as it is now", json(ref("Run"))),
  };
  const follow = {
    operationId: "followRun",
    summary: "Follow a run until it pauses or ends",
    parameters: [id, header("Last-Event-ID", "Send only the events after this one")],
    responses: responses(
      200,
      "Server-sent events. The last is run.end, which has the fields of a Run",
      { "text/event-stream": { schema: STRING } },
      { 204: { description: "The run has ended, and has no events after Last-Event-ID" } },
    ),
  };
  const answer = {
    operationId: "answerQuestions",
    summary: "Answer open questions",
    parameters: [id],
    requestBody: body({ type: "object", minProperties: 1, description: "Answers by question id. See Run.questions" }),
    responses: responses(202, "The answers are stored, and the run goes on", json(object({ id: STRING }))),
  };
  const signal = {
    operationId: "sendSignal",
    summary: "Send a signal",
    parameters: [id, inPath("name", { type: "string", enum: signals }), key],
    requestBody: body({ description: "The signal's body. See Run.signals" }),
    responses: responses(
      202,
      "The signal is stored",
      json(object({ status: { enum: ["stored", "duplicate", "late"] } })),
    ),
  };
  const cancel = {
    operationId: "cancelRun",
    summary: "Cancel a run",
    parameters: [id],
    responses: responses(200, "False if it had ended already", json(object({ cancelled: { type: "boolean" } }))),
  };

  return {
    openapi: "3.1.0",
    info: { title: flow.name, version: String(flow.version), description: flow.description },
    servers: [{ url: basePath || "/" }],
    paths: {
      "/runs": { post: start },
      "/runs/{id}": { get: read },
      "/runs/{id}/events": { get: follow },
      ...(answers.length > 0 && { "/runs/{id}/answers": { post: answer } }),
      ...(signals.length > 0 && { "/runs/{id}/signals/{name}": { post: signal } }),
      "/runs/{id}/cancel": { post: cancel },
    },
    components: {
      schemas: {
        Input: placedAt(ref("Input").$ref, inputSchema(flow)),
        Output: placedAt(ref("Output").$ref, outputSchema(flow)),
        Run: runSchema(ref("Output")),
        Error: object({ error: object({ code: STRING, message: STRING }) }),
      },
    },
  };
}
