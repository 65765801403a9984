// What users import from "loopwright/sqlite".
export { type SqliteOptions, sqliteStore } from "@loopwright/engine/sqlite";
