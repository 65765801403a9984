// Starts a program so that it, and all that it starts, can be ended together.
//
// The program leads a process group of its own. That hides it from the terminal's Ctrl-C, and a library may not install
// signal handlers, so a watchdog is started too: a shell that kills the group when its pipe from this process closes, as it
// does however this process ends.
import { type ChildProcessWithoutNullStreams, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

export interface ProcessTree {
  readonly child: ChildProcessWithoutNullStreams;
  /** Settles when the program itself has ended, with words such as "exit code 1". */
  readonly exited: Promise<string>;
  /** Asks the whole tree to end, with `askToExit` and then a signal, and kills what is left. */
  stop(askToExit?: () => Promise<void>): Promise<void>;
}

const WINDOWS = process.platform === "win32";
const GRACE_MS = 1000;
const run = promisify(execFile);

export async function startTree(
  file: string,
  args: readonly string[],
  { cwd, env }: { cwd: string | undefined; env: Record<string, string> },
): Promise<ProcessTree> {
  const { execa } = await import("execa");
  const started = execa(file, args, { cwd, env, extendEnv: false, detached: !WINDOWS, buffer: false, reject: false });
  const { pid } = started;
  if (pid === undefined) {
    const failure = await started;
    throw failure.cause ?? failure;
  }
  const child = started as unknown as ChildProcessWithoutNullStreams;
  const exited = new Promise<string>((resolve) =>
    child.once("exit", (code, signal) => resolve(signal ? `signal ${signal}` : `exit code ${code}`)),
  );
  const closed = new Promise((resolve) => child.once("close", resolve));
  const stopWatchdog = WINDOWS ? undefined : startWatchdog(pid);

  const running = () => child.exitCode === null && child.signalCode === null;

  async function end(leader: number, askToExit?: () => Promise<void>): Promise<void> {
    // Descendants can be traced only while their parents live.
    const groups = running() && !WINDOWS ? await groupsUnder(leader) : [leader];
    await askToExit?.();
    if (WINDOWS) {
      if (running()) await run("taskkill", ["/pid", String(leader), "/t", "/f"]).catch(() => child.kill());
    } else {
      signalGroups(groups, "SIGTERM");
      await atMost(GRACE_MS, closed);
      signalGroups(groups, "SIGKILL");
    }
    await exited;
    await atMost(GRACE_MS, closed);
    // A daemon that left the tree may still hold the pipes open.
    for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe.destroy();
    await stopWatchdog?.();
  }

  let stopping: Promise<void> | undefined;
  return { child, exited, stop: (askToExit) => (stopping ??= end(pid, askToExit)) };
}

function startWatchdog(group: number): () => Promise<unknown> {
  const watchdog = spawn("/bin/sh", ["-c", 'read -r _ || kill -s KILL -- "-$0"', String(group)], {
    detached: true,
    env: {},
    stdio: ["pipe", "ignore", "ignore"],
  });
  // An image with no shell has no watchdog, and `stop` still works there.
  const gone = once(watchdog, "close").catch(() => {});
  watchdog.stdin?.on("error", () => {});
  return () => {
    watchdog.stdin?.end("\n");
    return gone;
  };
}

/** The leader's group, and those that its descendants have made, as `timeout` and browsers do. */
async function groupsUnder(leader: number): Promise<number[]> {
  const listing = await run("ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid="]).catch(() => ({ stdout: "" }));
  const rows = listing.stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const tree = new Set([leader]);
  const groups = [leader];
  for (const ancestor of tree) {
    for (const [pid = 0, parent, group] of rows) {
      if (tree.has(pid) || (parent !== ancestor && group !== ancestor)) continue;
      tree.add(pid);
      if (group === pid) groups.push(pid);
    }
  }
  return groups;
}

function signalGroups(groups: readonly number[], signal: NodeJS.Signals): void {
  for (const group of groups) {
    try {
      process.kill(-group, signal);
    } catch {
      // Nothing is left in it.
    }
  }
}

/** Waits for `work`, but no longer than `ms`. */
export async function atMost(ms: number, work: Promise<unknown>): Promise<void> {
  await Promise.race([work, sleep(ms, undefined, { ref: false })]);
}
