//! The files that pages load. Each is named by its content, so two versions can never mix.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{fill, fingerprint};
use crate::workspace::{self, files_below, read};

const WASM: &str = "saikoro.wasm";
const GLUE: &str = "saikoro.js";

/// The staged files: the name that templates use, and the name on disk.
pub struct Assets {
    folder: PathBuf,
    files: BTreeMap<&'static str, String>,
}

impl Assets {
    /// Renames Trunk's output in `folder`, and adds the scripts, styles and icon of `www/`.
    pub fn stage(folder: &Path) -> Result<Self> {
        let mut assets = Self {
            folder: folder.into(),
            files: BTreeMap::new(),
        };
        for (name, built) in [(WASM, "saikoro-web_bg.wasm"), (GLUE, "saikoro-web.js")] {
            assets.add(name, &read(&folder.join(built))?)?;
            fs::remove_file(folder.join(built))?;
        }

        let www = workspace::root().join("www");
        for name in ["loader.js", "worker.js", "boot.js", "icon.svg"] {
            assets.add(name, &read(&www.join(name))?)?;
        }
        let mut style = Vec::new();
        for sheet in files_below(&www.join("styles"))? {
            if sheet.ends_with(".css") {
                style.extend(read(&www.join("styles").join(sheet))?);
            }
        }
        assets.add("style.css", &style)?;
        Ok(assets)
    }

    fn add(&mut self, name: &'static str, bytes: &[u8]) -> Result<()> {
        let (stem, extension) = name
            .rsplit_once('.')
            .context("an asset needs an extension")?;
        let file = format!("{stem}-{}.{extension}", fingerprint(bytes));
        fs::write(self.folder.join(&file), bytes)?;
        self.files.insert(name, file);
        Ok(())
    }

    /// The names as a JSON object, for `saikoro-site`.
    pub fn to_json(&self) -> String {
        // Debug formatting is JSON for these plain ASCII names.
        format!("{:?}", self.files)
    }

    /// Writes the JavaScript interface: a folder that works alone, wherever it is copied.
    pub fn write_api(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        let (wasm, glue) = (&self.files[WASM], &self.files[GLUE]);
        for file in [wasm, glue] {
            fs::copy(self.folder.join(file), folder.join(file))?;
        }
        let write = |file: &str, values: &[(&str, &str)]| -> Result<()> {
            Ok(fs::write(
                folder.join(file),
                fill(&format!("api/{file}"), values)?,
            )?)
        };
        write("saikoro.js", &[("saikoro.wasm", wasm), ("glue.js", glue)])?;
        write("package.json", &[("0.0.0", env!("CARGO_PKG_VERSION"))])?;
        for file in ["saikoro.d.ts", "example.html", "example.js"] {
            write(file, &[])?;
        }
        Ok(())
    }
}
