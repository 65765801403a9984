import which from "which";

const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge"];

/** Where installers put a browser without adding it to PATH. */
const installed = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
];

/** How to start Chromium so that it does nothing but draw. */
export async function chromiumLaunch(chosen?: string): Promise<{ executablePath: string; args: string[] }> {
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  // Chromium refuses to start as root with its sandbox on.
  if (process.getuid?.() === 0) args.push("--no-sandbox");

  const setting = chosen || process.env.LOOPWRIGHT_CHROMIUM || process.env.PUPPETEER_EXECUTABLE_PATH;
  for (const candidate of setting ? [setting] : [...names, ...installed]) {
    const executablePath = await which(candidate, { nothrow: true });
    if (executablePath) return { executablePath, args };
  }
  throw new Error(
    setting
      ? `There is no program at ${setting}. Set LOOPWRIGHT_CHROMIUM, or the chromium option, to the path of Chromium or Chrome.`
      : "A picture needs Chromium or Chrome, and neither is on PATH. Install one (`sudo apt-get install chromium`, or " +
          "`brew install --cask google-chrome`), or set LOOPWRIGHT_CHROMIUM to its path.",
  );
}
