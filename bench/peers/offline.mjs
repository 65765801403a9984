/** Turns the peers' tracing and telemetry off. A request that gets past that, to anywhere but `server`, fails the run. */
export function goOffline(server) {
  Object.assign(process.env, {
    LANGSMITH_TRACING: "false",
    LANGSMITH_TRACING_V2: "false",
    LANGCHAIN_TRACING: "false",
    LANGCHAIN_TRACING_V2: "false",
    MASTRA_TELEMETRY_DISABLED: "1",
  });
  const { fetch } = globalThis;
  globalThis.fetch = async (url, init) => {
    if (server && String(url).startsWith(`${server}/`)) return fetch(url, init);
    process.exitCode = 1;
    throw new Error(`The benchmark calls only its own mock server, and something asked for ${url}.`);
  };
}
