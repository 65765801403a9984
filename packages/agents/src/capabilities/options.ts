import { checkOptions, LONGEST_TIMER } from "@loopwright/base";
import { z } from "zod";

export const Timeout = z
  .number(`must be a number from 1 to ${LONGEST_TIMER}, without quotes`)
  .min(1)
  .max(LONGEST_TIMER);

/** Checks options against a schema whose messages each complete a sentence that starts with the option's name. */
export function readOptions<T extends z.ZodObject>(where: string, options: unknown, schema: T): z.output<T> {
  checkOptions(where, options, Object.keys(schema.shape));
  const parsed = schema.safeParse(options ?? {});
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `"${path.join(".")}" ${message}`);
  throw new TypeError(`In ${where}, ${problems.join("; ")}.`);
}
