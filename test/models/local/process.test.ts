import { join } from "node:path";
import { execaNode } from "execa";
import { expect, test } from "vitest";
import { folder, tinyModel } from "./tiny-model.ts";

const script = join(import.meta.dirname, "three-calls.mjs");

test("a run that is killed in a call resumes with no finished call repeated, and then exits by itself", async () => {
  const args = [`local/${tinyModel(["Hello", " there"])}`, join(folder, "runs.db")];
  const killed = await execaNode(script, [...args, "start"], { reject: false });
  expect(killed).toMatchObject({ signal: "SIGKILL", stdout: "one\ntwo" });
  const resumed = await execaNode(script, [...args, "resume"]);
  expect(resumed.stdout.split("\n")).toEqual(["two", "three", "done: Hello there, Hello there, Hello there"]);
  expect(resumed.stderr).toBe("");
});
