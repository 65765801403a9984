/** The root of an API, from an address as people paste it. `where` names its source in an error. */
export function toBaseUrl(given: string, where: string): string {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new TypeError(
      `${where} must be a URL that starts with http:// or https://, such as "http://localhost:8000/v1".`,
    );
  }
  if (url.username || url.password) {
    throw new TypeError(`${where} must not hold a user name or password. Give a key, or an Authorization header.`);
  }
  const path = url.pathname.replace(/\/+$/, "");
  return url.origin + (path === "" ? "/v1" : path.replace(/\/(chat\/completions|responses)$/, "")) + url.search;
}

export function isLocal(baseUrl: string): boolean {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(new URL(baseUrl).hostname);
}

export function sameOrigin(a: string, b: string): boolean {
  return new URL(a).origin === new URL(b).origin;
}
