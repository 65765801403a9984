// Takes values of several types and changes little, so a test can see how its input was read.
import { workflow } from "loopwright";
import { z } from "zod";

export default workflow({
  name: "echo",
  state: z.object({
    text: z.string().optional(),
    n: z.number().optional(),
    flag: z.boolean().optional(),
    note: z.string().nullable().optional(),
    tags: z.array(z.string()).optional(),
    author: z.object({ name: z.string(), age: z.int().optional() }).optional(),
    anything: z.json().optional(),
    seen: z.array(z.string()).default([]),
  }),
  start: "first",
  nodes: {
    first: (s) => ({ seen: [...s.seen, "first"] }),
    second: (s) => {
      if (s.text?.startsWith("throw")) throw new Error(s.text);
      return { seen: [...s.seen, "second"] };
    },
  },
  edges: { first: "second", second: "end" },
});
