import { test } from "vitest";
import { expectToolUse, live } from "./setup.ts";

test("a real model calls a tool, and answers from its result", () => expectToolUse(live));
