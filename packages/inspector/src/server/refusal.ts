import { HTTPException } from "hono/http-exception";
import type { Issue } from "../views.ts";

/** A request that the server turns down. `issues` say which fields of a form are at fault. */
export class Refusal extends HTTPException {
  readonly issues: readonly Issue[] | undefined;

  constructor(status: 400 | 404 | 409 | 413, message: string, issues?: readonly Issue[]) {
    super(status, { message });
    this.issues = issues;
  }
}
