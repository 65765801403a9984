import type { Node } from "loopwright";
import { text } from "loopwright/nodes";

export type State = {
  topic: string;
  outline: string[];
  draft: string;
  review?: { approved: boolean; feedback: string } | undefined;
};

export const write: Node<State> = text({ prompt: (s) => `Write it: ${s.outline.join("; ")}`, into: "draft" });
