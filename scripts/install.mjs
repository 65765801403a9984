// Installs the checkout's packages with pnpm. With --light it leaves out the test tools and the optional peers, which
// are most of the weight, unless they are there already: pnpm would then remove them.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

const isLight = process.argv.includes("--light") && !existsSync("node_modules/vitest");
const flags = `--frozen-lockfile --ignore-scripts --config.confirmModulesPurge=false --prod=${isLight}`;
process.exitCode = spawnSync(`npx --yes pnpm@10.34.9 install ${flags}`, { shell: true, stdio: "inherit" }).status ?? 1;
