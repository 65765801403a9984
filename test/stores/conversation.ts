import { text } from "loopwright/nodes";
import { confirm, line } from "../engine/build.ts";

/** Two model calls, the second in a step that then pauses. */
export function conversation(model) {
  const into = (draft, content) => void draft.messages.push({ role: "assistant", content });
  const talk = text({ model, prompt: (s) => s.messages, into });
  return line({
    first: talk,
    second: async (s, ctx) => {
      const update = await talk(s, ctx);
      await confirm(ctx);
      return update;
    },
  });
}
