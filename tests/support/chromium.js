/**
 * Launch options for the Chromium that `cargo xtask` found. It reaches this machine alone.
 * @returns {import("@playwright/test").LaunchOptions}
 */
export function chromiumOptions() {
  return {
    executablePath: process.env.SAIKORO_CHROMIUM,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ],
  };
}
