// Installs the checkout's packages with pnpm. With --light it leaves out the test tools and most optional peers, which
// are most of the weight, unless they are there already: pnpm would then remove them.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

const isLight = process.argv.includes("--light") && !existsSync("node_modules/vitest");
// Otherwise npx asks the registry about pnpm every time, and a second start would need the network.
const cache = existsSync("node_modules/.pnpm") ? "--prefer-offline" : "";
const settings = "--config.confirmModulesPurge=false --config.updateNotifier=false";
const command = `npx --yes ${cache} pnpm@10.34.9 install --frozen-lockfile --ignore-scripts --prod=${isLight} ${settings}`;
process.exitCode = spawnSync(command, { shell: true, stdio: "inherit" }).status ?? 1;
