import { afterAll } from "vitest";
import { indexSuite } from "../knowledge/suite.ts";
import { startPostgres } from "./servers.mjs";

const postgres = await startPostgres();
afterAll(() => postgres.stop());

// The first index installs pgvector in its own schema, where the others must find it.
indexSuite(() => postgres.schema());
