// What users import from "loopwright/postgres".
export { type PostgresOptions, postgresStore } from "@loopwright/engine/postgres";
