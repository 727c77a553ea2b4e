import { spawnSync } from "node:child_process";

/**
 * Runs the `saikoro` that `cargo xtask` built.
 * @param {...string} words
 * @returns {{status: number | null, stdout: string, stderr: string}}
 */
export function cli(...words) {
  const program = process.env.SAIKORO_CLI;
  if (!program) throw new Error("SAIKORO_CLI is not set: use `cargo xtask browser`.");
  const result = spawnSync(program, words, { encoding: "utf8", maxBuffer: 2 ** 28 });
  if (result.error) throw result.error;
  return result;
}

/**
 * The command line's report for a link.
 * @param {string} link
 * @returns {import("../../www/api/saikoro.js").Report}
 */
export function cliReport(link) {
  const { status, stdout, stderr } = cli("open", link, "--format", "json");
  if (status !== 0) throw new Error(`saikoro open ${link}: ${stderr}`);
  return JSON.parse(stdout);
}
