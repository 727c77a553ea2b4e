// The exports of crates/web, as wasm-bindgen presents them. Private to the site's own scripts.

export default function init(options: {
  module_or_path: WebAssembly.Module | BufferSource;
}): Promise<WebAssembly.Exports>;

/** Gives the page one language's lines of the catalogues. */
export function supply_texts(language: string, lines: string): void;

/** Runs the page. `spawn` starts one more worker. */
export function start_page(spawn: () => Worker): void;

/** Does one task of a link's run. */
export function work(link: string, task: Uint8Array): Uint8Array<ArrayBuffer>;

// A module that holds only one page lacks these two.

/** Gives `report` the English catalogue, for its errors. */
export function supply_english(lines: string): void;

/** A link's report as JSON. Bad input throws an `Error` that has a `field`. */
export function report(link: string): string;
