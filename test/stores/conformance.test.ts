import { join } from "node:path";
import { memoryStore } from "loopwright";
import { sqliteStore } from "loopwright/sqlite";
import { temporaryFolder } from "../engine/build.ts";
import { collectionSuite } from "./collections.ts";
import { storeSuite } from "./conformance.ts";
import { timeSuite } from "./time-suite.ts";

storeSuite("memory", memoryStore);
storeSuite("SQLite", (options) => sqliteStore(join(temporaryFolder(), "runs.db"), options));
collectionSuite("memory", memoryStore);
collectionSuite("SQLite", () => sqliteStore(join(temporaryFolder(), "runs.db")));
timeSuite("memory", memoryStore);
timeSuite("SQLite", (options) => sqliteStore(join(temporaryFolder(), "runs.db"), options));
