import type { Cut } from "../../views.ts";
import { number } from "../format.ts";

export function CutTag({ cut }: { cut: Cut | undefined }) {
  return cut ? <span class="tag repaired">cut to {number(cut.sentLength)} characters for the model</span> : null;
}
