// A workflow's HTTP routes.

import { isActive, type StoredRun, type Workflow, watchRun } from "@loopwright/engine";
import type { HonoRequest } from "hono";
import { jsonResponse, RequestError } from "../errors.ts";
import type { App } from "../http/app.ts";
import { sseResponse } from "../http/sse.ts";
import type { Jobs } from "../jobs.ts";
import type { ServeOptions } from "../options.ts";
import { openApiDocument } from "./openapi.ts";
import { runService } from "./service.ts";
import { viewEvent, viewRun } from "./view.ts";

export function addRunRoutes(app: App, flow: Workflow, options: ServeOptions & { basePath: string }, jobs: Jobs) {
  const runs = runService(flow, options, jobs);
  const document = openApiDocument(flow, options.basePath, runs.allowed);

  app.post("/runs", async ({ req, env: { user, json } }) => {
    const { id } = await runs.start({ user }, await json(), idempotencyKey(req));
    return jsonResponse({ id }, 202, { location: `${options.basePath}/runs/${id}` });
  });

  app.get("/runs/:id", async ({ req, env: { user } }) =>
    jsonResponse(viewRun(await runs.load(user, req.param("id")), runs.allowed)),
  );

  app.get("/runs/:id/events", async ({ req, env: { user } }) => {
    const { id, status } = await runs.find(user, req.param("id"));
    const after = lastEventId(req);
    if (after >= 0 && !isActive(status) && status !== "paused") {
      // A 204 is what stops an EventSource from connecting again.
      const { events } = await runs.load(user, id);
      if (after >= (events.at(-1)?.seq ?? 0)) return new Response(null, { status: 204 });
    }
    return sseResponse((gone) => eventTexts(watchRun(options.store, id, { signal: [gone, jobs.closed] }), after));
  });

  app.post("/runs/:id/answers", async ({ req, env: { user, json } }) => {
    const given = await json();
    const run = await runs.load(user, req.param("id"));
    await runs.answer({ user }, run, given);
    return jsonResponse({ id: run.id }, 202);
  });

  app.post("/runs/:id/signals/:name", async ({ req, env: { user, json } }) => {
    const body = await json();
    const run = await runs.load(user, req.param("id"));
    const { status } = await runs.signal({ user }, run, req.param("name"), body, idempotencyKey(req));
    return jsonResponse({ status }, 202);
  });

  app.post("/runs/:id/cancel", async ({ req, env: { user } }) => {
    const { id } = await runs.find(user, req.param("id"));
    return jsonResponse({ cancelled: await runs.cancel(id) });
  });

  app.get("/openapi.json", () => jsonResponse(document));

  /** Sends the events after `after`, and ends once it has sent a `run.end`: when the run pauses or ends. */
  async function* eventTexts(updates: AsyncIterable<StoredRun>, after: number): AsyncGenerator<string> {
    const toText = (id: number, data: object | undefined) =>
      data ? `id: ${id}\ndata: ${JSON.stringify(data)}\n\n` : "";
    let read = 0;
    try {
      for await (const run of updates) {
        const fresh = run.events.slice(read).filter(({ seq }) => seq > after);
        read = run.events.length;
        const text = fresh.map((event) => toText(event.seq, viewEvent(event, runs.allowed))).join("");
        const last = fresh.at(-1);
        if (last && !isActive(run.status)) {
          yield text + toText(last.seq, { type: "run.end", time: last.time, ...viewRun(run, runs.allowed) });
          return;
        }
        if (text) yield text;
      }
    } catch (error) {
      // The client connects again, and goes on from its last event.
      jobs.report(error);
    }
  }
}

function idempotencyKey(request: HonoRequest): string | undefined {
  const key = request.header("idempotency-key");
  if (key === undefined || /^[ -~]{1,255}$/.test(key)) return key;
  throw new RequestError("invalid_input", "Idempotency-Key must be 1 to 255 printable ASCII characters.");
}

function lastEventId(request: HonoRequest): number {
  const id = request.header("last-event-id");
  if (!id) return -1;
  if (/^\d{1,15}$/.test(id)) return Number(id);
  throw new RequestError("invalid_input", "Last-Event-ID must be the id of an event, which is a whole number.");
}
