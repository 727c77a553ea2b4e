//! The files that pages load. Each is named by its content, so two versions can never mix.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::parts::Parts;
use super::{fill, fingerprint};
use crate::workspace::{self, files_below, read};

const WASM: &str = "saikoro.wasm";
const GLUE: &str = "saikoro.js";

/// The staged files: the name that templates use, and the name on disk.
pub struct Assets {
    folder: PathBuf,
    files: BTreeMap<String, String>,
}

impl Assets {
    /// Renames Trunk's glue in `folder`, and adds the wasm and the scripts, styles and icon of `www/`.
    pub fn stage(folder: &Path, wasm: &Parts) -> Result<Self> {
        let mut assets = Self { folder: folder.into(), files: BTreeMap::new() };
        let glue = folder.join("saikoro-web.js");
        assets.add(GLUE, &read(&glue)?)?;
        fs::remove_file(glue)?;
        assets.add(WASM, &wasm.shared)?;
        for (experiment, part) in &wasm.own {
            assets.add(&format!("{experiment}.wasm"), part)?;
        }

        let www = workspace::root().join("www");
        for name in ["loader.js", "worker.js", "boot.js", "icon.svg"] {
            assets.add(name, &read(&www.join(name))?)?;
        }
        assets.add("style.css", &joined(&www.join("styles"), ".css")?)?;
        Ok(assets)
    }

    fn add(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let (stem, extension) = name.rsplit_once('.').context("an asset needs an extension")?;
        let file = format!("{stem}-{}.{extension}", fingerprint(bytes));
        fs::write(self.folder.join(&file), bytes)?;
        self.files.insert(name.to_owned(), file);
        Ok(())
    }

    /// The names as a JSON object, for `saikoro-site`.
    pub fn to_json(&self) -> String {
        // Debug formatting is JSON for these plain ASCII names.
        format!("{:?}", self.files)
    }

    /// Writes the JavaScript interface: a folder that works alone, wherever it is copied.
    pub fn write_api(&self, folder: &Path, whole_wasm: &[u8]) -> Result<()> {
        fs::create_dir_all(folder)?;
        let (wasm, glue) = (&format!("saikoro-{}.wasm", fingerprint(whole_wasm)), &self.files[GLUE]);
        fs::write(folder.join(wasm), whole_wasm)?;
        fs::copy(self.folder.join(glue), folder.join(glue))?;
        let write = |file: &str, values: &[(&str, &str)]| -> Result<()> {
            Ok(fs::write(folder.join(file), fill(&format!("api/{file}"), values)?)?)
        };
        let english = joined(&workspace::root().join("crates/text/catalogue/en"), ".txt")?;
        // Debug formatting gives a string that JavaScript reads the same way.
        let english = format!("{:?}", String::from_utf8(english)?);
        write("saikoro.js", &[("saikoro.wasm", wasm), ("glue.js", glue), ("\"__CATALOGUE__\"", &english)])?;
        write("package.json", &[("0.0.0", env!("CARGO_PKG_VERSION"))])?;
        for file in ["saikoro.d.ts", "example.html", "example.js"] {
            write(file, &[])?;
        }
        Ok(())
    }
}

/// A folder's files of one kind, in name order, each ending its last line.
fn joined(folder: &Path, extension: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for file in files_below(folder)?.iter().filter(|file| file.ends_with(extension)) {
        bytes.extend(read(&folder.join(file))?);
        bytes.push(b'\n');
    }
    Ok(bytes)
}
