// A shop's support. It answers from the pages in help/, remembers its customers, and refunds once that is approved.
import { fileURLToPath } from "node:url";
import { agent, type Knowledge, knowledge, memory } from "loopwright/nodes";
import { orders } from "./orders.ts";

export const HELP_FOLDER = fileURLToPath(new URL("help", import.meta.url));

/** A small model answers from whatever it is shown, so it is not shown passages on other subjects. */
export const help = knowledge(HELP_FOLDER, { minSimilarity: 0.3 });

export const supportWith = (pages: Knowledge) =>
  agent({
    name: "support",
    system:
      "You are the support of a shop for sailors. Be brief. Use your tools for orders and refunds. " +
      "All that you know of the shop is in its documents.",
    // A large model needs no `notice`: it saves facts by itself, with a tool.
    capabilities: [pages, orders(), memory({ notice: true })],
    settings: { temperature: 0 },
  });

export default supportWith(help);
