// Saikoro for anyone's JavaScript: a link in, a report out. saikoro.d.ts describes it.

import init, { report as reportJson, supply_english } from "./glue.js";

const ENGLISH = "__CATALOGUE__";

export class InputError extends Error {
  /**
   * @param {string} field
   * @param {string} message
   */
  constructor(field, message) {
    super(message);
    this.name = "InputError";
    this.field = field;
  }
}

/** @returns {Promise<BufferSource>} */
async function readWasm() {
  const address = new URL("./saikoro.wasm", import.meta.url);
  // Node.js can't fetch a file. Asking for its module this way leaves bundlers nothing to resolve.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files && address.protocol === "file:") return files.readFile(address);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`Can't load ${address}: ${response.status}`);
  return response.arrayBuffer();
}

/** @type {Promise<unknown> | undefined} */
let loading;

/** @type {typeof import("./saikoro.js").report} */
export async function report(link) {
  if (typeof link !== "string" && !(link instanceof URL)) {
    throw new TypeError('A link is a string or a URL, such as "duel/#rolls=2".');
  }
  loading ??= readWasm()
    .then((bytes) => init({ module_or_path: bytes }))
    .then(() => supply_english(ENGLISH))
    .catch((error) => {
      // The next call tries again.
      loading = undefined;
      throw error;
    });
  await loading;
  try {
    return JSON.parse(reportJson(String(link)));
  } catch (error) {
    if (error instanceof Error && "field" in error) {
      throw new InputError(String(error.field), error.message);
    }
    throw error;
  }
}
