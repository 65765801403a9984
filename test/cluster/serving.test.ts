// The suites of the HTTP server, on PostgreSQL and with two instances that take the requests in turn.
import { postgresStore } from "loopwright/postgres";
import { afterAll, beforeEach, describe, onTestFinished } from "vitest";
import { deployment } from "../serve/setup.ts";
import { startPostgres } from "./servers.mjs";

const postgres = await startPostgres();
afterAll(postgres.stop);

beforeEach(async () => {
  const url = await postgres.schema();
  deployment.openStore = () => {
    const store = postgresStore(url);
    onTestFinished(store.close);
    return store;
  };
});

describe("runs", () => import("../serve/runs.test.ts"));
describe("repeated requests to a chat", () => import("../serve/repeats.test.ts"));
describe("approvals in a chat", () => import("../serve/approvals.test.ts"));
describe("a chat", () => import("../serve/chat.test.ts"));
describe("access", () => import("../serve/access.test.ts"));
