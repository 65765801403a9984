// Edit a prompt or an edge in flow.ts, and this test shows the difference.
import { replay } from "loopwright/testing";
import { test } from "vitest";
import support from "./flow.ts";

test("a refund goes as it was recorded", async () => {
  await replay(support, new URL("refund.json", import.meta.url));
});
