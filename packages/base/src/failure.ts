// Whatever was thrown, as a code and a message that are safe to show.

/** A failure as plain data. */
export interface Failure {
  readonly code: string;
  readonly message: string;
  readonly node?: string;
}

/** Reads the fields and not the class, since a workflow may bring its own copy of the engine. */
export function failureOf(error: unknown): Failure {
  const { code, message, node } = Object(error) as Record<string, unknown>;
  return {
    code: typeof code === "string" ? code : "failed",
    message: hidePasswords(typeof message === "string" && message ? message : String(error)),
    ...(typeof node === "string" && { node }),
  };
}

export function hidePasswords(text: string): string {
  return text.replace(/(:\/\/[^\s:/]{0,200}:)[^\s/]{1,1000}@/g, "$1***@").replace(/([?&]password=)[^\s&"]+/gi, "$1***");
}
