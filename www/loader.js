// Starts a page. Its own script element names the wasm, the glue and the worker.

const page = document.documentElement;
const files = document.querySelector("script[data-root]");

/**
 * The address in one of the script element's `data-` attributes.
 * @param {"wasm" | "glue" | "worker" | "root"} name
 */
function address(name) {
  return new URL(files?.getAttribute(`data-${name}`) ?? "", document.baseURI).href;
}

async function compile() {
  const response = await fetch(address("wasm"));
  // Compiling while downloading needs exactly this type, which some hosts don't send.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

async function start() {
  const glueAddress = address("glue");
  const workerAddress = address("worker");
  /** @type {[WebAssembly.Module, typeof import("./api/glue.js")]} */
  const [module, glue] = await Promise.all([compile(), import(glueAddress)]);
  await glue.default({ module_or_path: module });
  glue.start_page(() => {
    const worker = new Worker(workerAddress, { type: "module" });
    worker.postMessage({ glue: glueAddress, module });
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
