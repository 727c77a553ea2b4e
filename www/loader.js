// Starts a page. Its own script element names the wasm, the glue and the worker, and in a release the
// part of the wasm that only this experiment runs.

const page = document.documentElement;
const files = document.querySelector("script[data-root]");

/**
 * The address in one of the script element's `data-` attributes.
 * @param {"wasm" | "part" | "glue" | "worker" | "root"} name
 */
function address(name) {
  return new URL(files?.getAttribute(`data-${name}`) ?? "", document.baseURI).href;
}

/**
 * @param {"wasm" | "part"} name
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile(name) {
  const response = await fetch(address(name));
  // Compiling while downloading needs exactly this type, which some hosts don't send.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

async function start() {
  const glueAddress = address("glue");
  const workerAddress = address("worker");
  /** @type {[WebAssembly.Module, WebAssembly.Module | undefined, typeof import("./api/glue.js")]} */
  const [module, part, glue] = await Promise.all([
    compile("wasm"),
    files?.hasAttribute("data-part") ? compile("part") : undefined,
    import(glueAddress),
  ]);
  const primary = await glue.default({ module_or_path: module });
  if (part) await WebAssembly.instantiate(part, { primary });
  glue.start_page(() => {
    const worker = new Worker(workerAddress, { type: "module" });
    worker.postMessage({ glue: glueAddress, module, part });
    return worker;
  });
}

/** Storing the other pages can wait until the first chart has had the network to itself. */
const OFFLINE_DELAY_MS = 1500;

async function keepOffline() {
  try {
    await navigator.serviceWorker.register(`${address("root")}service-worker.js`);
  } catch {
    // Plain HTTP, private windows and sandboxed frames have none. The site works online there.
  }
}

if (page.dataset.fault !== "old-browser") {
  const started = files?.hasAttribute("data-wasm") ? start() : Promise.resolve();
  started
    .catch((error) => {
      page.dataset.fault = "load";
      console.error(error);
    })
    .then(() => setTimeout(keepOffline, OFFLINE_DELAY_MS));
}
