//! The JavaScript interface: a folder that works alone, wherever it is copied.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::assets::{Assets, WHOLE_GLUE, WHOLE_WASM};
use super::sources::{fill, joined};
use crate::workspace;

/// Writes `api/` in the `site` that holds `assets`.
pub fn write(site: &Path, assets: &Assets) -> Result<()> {
    let folder = site.join("api");
    fs::create_dir_all(&folder)?;
    let (wasm, glue) = (&assets.files[WHOLE_WASM], &assets.files[WHOLE_GLUE]);
    for file in [wasm, glue] {
        fs::copy(site.join(file), folder.join(file))?;
    }
    let write = |file: &str, values: &[(&str, &str)]| -> Result<()> {
        Ok(fs::write(folder.join(file), fill(&format!("api/{file}"), values)?)?)
    };
    let english = serde_json::to_string(&joined(&workspace::root().join("crates/text/catalogue/en"), ".txt")?)?;
    write("saikoro.js", &[("saikoro.wasm", wasm), ("glue.js", glue), ("\"__CATALOGUE__\"", &english)])?;
    write("package.json", &[("0.0.0", env!("CARGO_PKG_VERSION"))])?;
    ["saikoro.d.ts", "example.html", "example.js"].into_iter().try_for_each(|file| write(file, &[]))
}
