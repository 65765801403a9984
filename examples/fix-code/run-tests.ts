// Runs model-written code in a child process, with a time limit, an empty environment and Node's permission model,
// which denies it files, child processes and workers.
//
// This is no sandbox. It guards against accidents, not against code that means harm, and it may leave the
// network open. Run untrusted tasks in a container or a virtual machine.
import { execFile } from "node:child_process";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";

export const Case = z.object({ args: z.array(z.unknown()), expected: z.unknown() });

interface Job {
  code: string;
  functionName: string;
  cases: readonly { args: readonly unknown[]; expected?: unknown }[];
  timeoutMs: number;
}

const PERMISSION = process.allowedNodeEnvironmentFlags.has("--permission")
  ? "--permission"
  : "--experimental-permission";

/** The child gets the arguments and never the expected values, so it cannot mark its own work. */
const CHILD = `
const { code, functionName, calls } = JSON.parse(await new Response(process.stdin).text());
const results = [];
for (const args of calls) {
  try {
    results.push({ value: await new Function(code + "\\n;return " + functionName)()(...args) });
  } catch (error) {
    results.push({ error: String(error) });
  }
}
process.stdout.write("\\n" + JSON.stringify(results), () => process.exit());
`;

const Results = z.array(z.object({ value: z.unknown().optional(), error: z.string().optional() }));

/** One line for each case that fails. */
export async function runTests(job: Job, signal: AbortSignal): Promise<string[]> {
  const { stdout, stopped } = await runChild(job, signal);
  if (stopped) return [stopped];
  const results = readResults(stdout);
  if (results?.length !== job.cases.length) return ["The code ended the process before the tests had finished."];
  return job.cases.flatMap(({ args, expected }, i) => {
    const { value, error } = results[i] ?? {};
    if (error === undefined && isDeepStrictEqual(value, expected)) return [];
    const call = `${job.functionName}(${args.map((arg) => JSON.stringify(arg)).join(", ")})`;
    const outcome = error === undefined ? `gave ${JSON.stringify(value)}` : `threw ${error}`;
    return [`${call} should give ${JSON.stringify(expected)}, but ${outcome.slice(0, 500)}`];
  });
}

function runChild({ code, functionName, cases, timeoutMs }: Job, signal: AbortSignal) {
  const flags = [PERMISSION, "--no-warnings", "--max-old-space-size=256", "--input-type=module", "--eval", CHILD];
  const limits = { env: {}, timeout: timeoutMs, killSignal: "SIGKILL", maxBuffer: 1_000_000, signal } as const;
  return new Promise<{ stdout: string; stopped?: string }>((resolve, reject) => {
    const child = execFile(process.execPath, flags, limits, (error, stdout, stderr) => {
      if (!error) resolve({ stdout });
      else if (signal.aborted || error.syscall) reject(error);
      else if (error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") resolve({ stdout, stopped: "It printed too much." });
      else if (error.killed) resolve({ stdout, stopped: `It did not finish in ${timeoutMs} ms.` });
      else resolve({ stdout, stopped: `It crashed (${error.signal ?? error.code}). ${stderr.slice(0, 500)}` });
    });
    // A child that dies before it has read its input is reported by the callback above.
    child.stdin?.on("error", () => {});
    child.stdin?.end(JSON.stringify({ code, functionName, calls: cases.map(({ args }) => args) }));
  });
}

/** The results are the last line. The code may have printed others. */
function readResults(stdout: string) {
  try {
    return Results.parse(JSON.parse(stdout.slice(stdout.lastIndexOf("\n") + 1)));
  } catch {
    return undefined;
  }
}
