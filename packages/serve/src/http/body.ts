// Reads a request's body as JSON, within limits.
import { isNestedDeeper, type Json } from "@loopwright/base";
import { RequestError } from "../errors.ts";

export const MAX_BODY_BYTES = 4 * 2 ** 20;
const MAX_DEPTH = 200;

export async function readJson(request: Request, maxBytes: number): Promise<Json> {
  // A form on another site cannot send this type, so it cannot act with a signed-in user's cookie.
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get("content-type") ?? "")) {
    throw new RequestError("not_json", 'The body must be JSON, sent with "Content-Type: application/json".');
  }
  const bytes = await readBytes(request, maxBytes);
  let body: Json;
  try {
    body = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    throw new RequestError("invalid_json", `The body is not JSON in UTF-8: ${(error as Error).message}.`);
  }
  checkDepth(body);
  return body;
}

async function readBytes({ headers, body }: Request, maxBytes: number): Promise<Uint8Array> {
  const tooLarge = () => new RequestError("too_large", `The body is over the limit of ${maxBytes} bytes.`);
  if (Number(headers.get("content-length")) > maxBytes) throw tooLarge();
  const pieces: Uint8Array[] = [];
  let size = 0;
  try {
    // Cancelling the body would close the connection before the refusal is sent.
    for await (const piece of body?.values({ preventCancel: true }) ?? []) {
      size += piece.length;
      if (size > maxBytes) break;
      pieces.push(piece);
    }
  } catch {
    throw new RequestError("invalid_json", "The connection ended before the body did.");
  }
  if (size > maxBytes) throw tooLarge();
  return Buffer.concat(pieces);
}

export function checkDepth(value: unknown): void {
  if (isNestedDeeper(value, MAX_DEPTH))
    throw new RequestError("invalid_json", `The request is nested past the limit of ${MAX_DEPTH} levels.`);
}

/** JSON.parse rounds a long id with no error, so data that will be stored may hold no number that large. */
export function checkNumbers(value: unknown): void {
  if (typeof value === "object" && value !== null) Object.values(value).forEach(checkNumbers);
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    throw new RequestError("invalid_json", `A number (about ${value}) is too large to keep exactly. Send it as text.`);
  }
}
