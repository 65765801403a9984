import { chromium } from "playwright-core";
import which from "which";

/** Starts the Chromium on PATH or in LOOPWRIGHT_CHROMIUM, with its background traffic off. */
export async function launch() {
  const executablePath = await which(process.env.LOOPWRIGHT_CHROMIUM || "chromium", { nothrow: true });
  if (!executablePath)
    throw new Error("This needs Chromium: `sudo apt-get install chromium`, or set LOOPWRIGHT_CHROMIUM.");
  const quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--no-first-run", ...quiet] });
}
