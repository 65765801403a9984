// The checks on an outline and a post. They are plain code, so their verdict does not depend on how good the model is.
import { z } from "zod";

export const Review = z.object({
  approved: z.boolean(),
  /** The outline's points that the post does not mention. */
  missing: z.array(z.string()),
  lengthProblem: z.string().optional(),
});

const [FEWEST_WORDS, MOST_WORDS] = [60, 200];

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** The first letters of each word, so that "habitats" counts for "habitat". */
const stemsOf = (text: string) => wordsOf(text).map((word) => word.replace(/s$/, "").slice(0, 5));

export function outlineProblems(outline: readonly string[]): string[] {
  return outline
    .filter((point) => wordsOf(point).length === 0 || wordsOf(point).length > 4)
    .map((point) => `"${point}" is no keyword. Give one or two words.`);
}

export function reviewPost(draft: string, outline: readonly string[]): z.infer<typeof Review> {
  const stems = stemsOf(draft);
  const missing = outline.filter((point) => !stemsOf(point).every((stem) => stems.includes(stem)));
  if (stems.length < FEWEST_WORDS) return { approved: false, missing, lengthProblem: "Write at least five sentences." };
  if (stems.length > MOST_WORDS) return { approved: false, missing, lengthProblem: "Write at most four sentences." };
  return { approved: missing.length === 0, missing };
}
