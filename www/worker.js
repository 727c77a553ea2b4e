// Runs the page's tasks off the main thread, on the wasm that the page has already compiled.
//
// In:  {glue, module} once, then [link, task] any number of times.
// Out: "ready", then one Uint8Array for each task, in order; or "failed", and then nothing.

/** @typedef {typeof import("./api/glue.js")} Glue */

/** @param {{glue: string, module: WebAssembly.Module}} setup */
async function start(setup) {
  /** @type {Glue} */
  const glue = await import(setup.glue);
  await glue.default({ module_or_path: setup.module });
  postMessage("ready");
  return glue;
}

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  postMessage("failed");
  // A panic leaves the wasm unusable, so later tasks must not reach it.
  close();
  return undefined;
}

self.onmessageerror = fail;
self.onmessage = (setup) => {
  /** @type {Promise<Glue | undefined>} */
  let turn = start(setup.data).catch(fail);
  self.onmessage = (/** @type {MessageEvent<[string, Uint8Array]>} */ { data: [link, task] }) => {
    turn = turn
      .then((glue) => {
        const answer = glue?.work(link, task);
        if (answer) postMessage(answer, [answer.buffer]);
        return glue;
      })
      .catch(fail);
  };
};
