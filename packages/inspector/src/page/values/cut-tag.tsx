import type { Cut } from "../../views.ts";
import { formatNumber } from "../format.ts";

export function CutTag({ cut }: { cut: Cut | undefined }) {
  return cut ? <span class="tag repaired">cut to {formatNumber(cut.sentLength)} characters for the model</span> : null;
}
