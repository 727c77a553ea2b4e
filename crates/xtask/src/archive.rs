//! The site as one file, to unpack on any static server.

use std::fs::{self, File};
use std::path::PathBuf;

use anyhow::Result;
use flate2::{Compression, write::GzEncoder};

use crate::workspace;

/// Packs the present `dist/`, and gives the archive's path.
pub fn pack() -> Result<PathBuf> {
    let name = concat!("saikoro-site-", env!("CARGO_PKG_VERSION"));
    fs::create_dir_all(workspace::target())?;
    let path = workspace::target().join(format!("{name}.tar.gz"));
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(&path)?, Compression::default()));
    archive.append_dir_all(name, workspace::dist())?;
    archive.into_inner()?.finish()?;
    Ok(path)
}
