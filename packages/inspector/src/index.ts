export { inspect } from "./inspect.ts";
export type { InspectOptions, Inspector } from "./options.ts";
