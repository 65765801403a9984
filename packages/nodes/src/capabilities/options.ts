import { checkOptions } from "loopwright";
import { z } from "zod";

export const Timeout = z.number("must be a number from 1 to 2147483647, without quotes").min(1).max(2_147_483_647);

/** Checks options against a schema whose messages each complete a sentence that starts with the option's name. */
export function readOptions<T extends z.ZodObject>(where: string, options: unknown, schema: T): z.output<T> {
  checkOptions(where, options, Object.keys(schema.shape));
  const parsed = schema.safeParse(options ?? {});
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `"${path.join(".")}" ${message}`);
  throw new TypeError(`In ${where}, ${problems.join("; ")}.`);
}
