import { join } from "node:path";
import { memoryStore } from "loopwright";
import { sqliteStore } from "loopwright/sqlite";
import { temporaryFolder } from "../engine/build.ts";
import { storeSuite } from "./conformance.ts";
import { timeSuite } from "./time-suite.ts";

storeSuite("memory", memoryStore);
storeSuite("SQLite", (options) => sqliteStore(join(temporaryFolder(), "runs.db"), options));
timeSuite("memory", memoryStore);
timeSuite("SQLite", (options) => sqliteStore(join(temporaryFolder(), "runs.db"), options));
