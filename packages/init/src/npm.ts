/** Runs npm quietly. If it fails, the error holds what npm said. */
export async function npm(args: readonly string[], cwd: string, signal: AbortSignal | undefined): Promise<void> {
  const { execa } = await import("execa");
  const options = { cwd, stdin: "ignore", reject: false, cancelSignal: signal } as const;
  const { failed, stderr, shortMessage } = await execa("npm", [...args, "--loglevel=error"], options);
  signal?.throwIfAborted();
  if (failed) throw new Error(stderr || shortMessage);
}
