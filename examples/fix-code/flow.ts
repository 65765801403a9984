// write → test → back to write, until the tests pass or the rounds run out.
//
//   loopwright run examples/fix-code/flow.ts --input examples/fix-code/input.json --model ollama/qwen3:8b
//
// This runs code that a model wrote, on your machine. The limits in run-tests.ts are no sandbox.
import { workflow } from "loopwright";
import { structured } from "loopwright/nodes";
import { z } from "zod";
import { Case, runTests } from "./run-tests.ts";

export default workflow({
  name: "fix-code",
  state: z.object({
    task: z.string(),
    functionName: z.string().regex(/^[A-Za-z_$][\w$]*$/),
    cases: z.array(Case).min(1),
    maxRounds: z.int().positive().default(4),
    timeoutMs: z.int().positive().default(5000),
    code: z.string().default(""),
    failures: z.array(z.string()).default([]),
    rounds: z.int().default(0),
    passed: z.boolean().default(false),
  }),
  start: "write",
  nodes: {
    write: structured({
      schema: z.object({ code: z.string().min(1).describe("Plain JavaScript, with no imports, exports or fences.") }),
      prompt: (s) => {
        const task = `Write a JavaScript function named ${s.functionName}. ${s.task}`;
        if (s.failures.length === 0) return task;
        return `${task}\n\nYour last version:\n${s.code}\n\nIt failed:\n${s.failures.join("\n")}`;
      },
      into: (draft, { code }) => {
        draft.code = code;
      },
    }),
    test: async (s, { signal }) => {
      const failures = await runTests(s, signal);
      return { failures, passed: failures.length === 0, rounds: s.rounds + 1 };
    },
  },
  edges: {
    write: "test",
    test: (s) => (s.passed || s.rounds >= s.maxRounds ? "end" : "write"),
  },
});
