// Finds the images that a value holds. Only bytes that are in the value count: a path or a web address is just text.

const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp|avif|svg\+xml)$/i;
const MOST_IMAGES = 20;

/** A `data:` URL, if the value is one, or is the text of an SVG, or is `{ mimeType, data }` as MCP gives an image. */
export function imageOf(value: unknown): string | undefined {
  if (typeof value === "string") {
    if (IMAGE_TYPE.test(/^data:([\w/+]+)[;,]/.exec(value)?.[1] ?? "")) return value;
    // A browser draws an SVG file only if it names its namespace.
    const isSvg =
      /^\s*(<\?xml[^>]*>\s*)?<svg\s[^>]*xmlns=/.test(value.slice(0, 2000)) && value.trimEnd().endsWith("</svg>");
    return isSvg ? `data:image/svg+xml,${encodeURIComponent(value.replace(/\p{Surrogate}/gu, ""))}` : undefined;
  }
  const { data, mimeType, mediaType = mimeType } = Object(value);
  if (typeof data !== "string" || typeof mediaType !== "string" || !IMAGE_TYPE.test(mediaType)) return undefined;
  return imageOf(data) ?? (/^[\w+/=\s-]+$/.test(data.slice(0, 200)) ? `data:${mediaType};base64,${data}` : undefined);
}

/** The first few images in a value, at any depth. */
export function imagesIn(value: unknown, found: string[] = []): string[] {
  const image = imageOf(value);
  if (image && found.length < MOST_IMAGES) found.push(image);
  if (!image && typeof value === "object" && value) for (const inner of Object.values(value)) imagesIn(inner, found);
  return found;
}
