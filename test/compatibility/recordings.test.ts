import { replay } from "loopwright/testing";
import { describe, expect, test } from "vitest";
import { runsOf } from "./cases.mjs";
import { FORMATS, fixture, hasUnmarkedInnerRecord } from "./suite.ts";

describe.each(FORMATS)("a recording made with store format %i", (format) => {
  test.each(runsOf(format).filter(([id, { status }]) => status !== "queued" && !hasUnmarkedInnerRecord(format, id)))(
    "replays: %s",
    async (id, run) => {
      const { status } = await replay(run.flow, fixture(format, `recordings/${id}.json`));
      expect(status).toBe(run.status === "crashed" ? "cut" : run.status);
    },
  );
});
