import type { Json } from "@loopwright/base";
import type { Hono } from "hono";

/** What every route is given, once the caller is known. */
export interface Caller {
  readonly user: string;
  /** Reads the request's body. */
  json(): Promise<Json>;
}

export type App = Hono<{ Bindings: Caller }>;
