// Tells `redact` of the secrets that a model was given in code, since a server may quote them in an error.
import { addSecret, isSecretName } from "@loopwright/base";

/** `fields` are headers or the parameters of a URL. `id` is the model's. */
export function noteSecrets(id: string, fields: Iterable<readonly [name: string, value: unknown]>): void {
  for (const [name, value] of fields) {
    if (typeof value !== "string" || !(isSecretName(name) || /(^|-)(key|auth|sig)$/i.test(name))) continue;
    const secret = value.trim().replace(/^(Bearer|Basic|Token) /i, "");
    // A server that needs no key is often given a word for one, such as its own name.
    if (secret.length >= 8 && !id.includes(secret)) addSecret(secret);
  }
}
