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
  return (
    url.origin + (path === "" ? defaultPath(url) : path.replace(/\/(chat\/completions|responses)$/, "")) + url.search
  );
}

function defaultPath(url: URL): string {
  if (!isAzure(url.href)) return "/v1";
  return /^\d/.test(url.searchParams.get("api-version") ?? "") ? "/openai" : "/openai/v1";
}

export function isAzure(baseUrl: string): boolean {
  return /\.(openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)$/.test(new URL(baseUrl).hostname);
}

export function isLocal(baseUrl: string): boolean {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(new URL(baseUrl).hostname);
}

/** Whether a key for one address is meant for the other too. OpenAI's regional hosts all count as OpenAI. */
export function sameService(a: string, b: string): boolean {
  const service = (url: string) => new URL(url).origin.replace(/\/\/\w+\.(?=api\.openai\.com$)/, "//");
  return service(a) === service(b);
}
