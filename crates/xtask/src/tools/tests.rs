use std::fs::File;
use std::path::Path;

use flate2::{Compression, write::GzEncoder};

use super::environment::Tools;
use super::need::Need;
use super::source::Source;

#[test]
fn a_machine_with_no_way_to_fetch_is_told_what_to_install() {
    let cache = tempfile::tempdir().unwrap();
    let mut bare = Tools { path: Vec::new(), settings: Vec::new(), cache: cache.path().into() };
    let advice = bare.need_wasm_target().unwrap_err().to_string();
    assert!(advice.contains("rustup target add wasm32-unknown-unknown"));
    let advice = bare.need_node().unwrap_err().to_string();
    assert!(advice.contains("Install Node.js 20.19"));
    let advice = bare.need_wasm_opt().unwrap_err().to_string();
    assert!(advice.contains("Install Binaryen 121"));
}

/// Packs a program at `path` that prints `version`, and gives the archive's address.
fn archive(folder: &Path, path: &str, version: u32) -> String {
    let file = folder.join(format!("{version}.tar.gz"));
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(&file).unwrap(), Compression::fast()));
    let script = format!("#!/bin/sh\necho {version}\n");
    let mut header = tar::Header::new_gnu();
    header.set_size(script.len() as u64);
    header.set_mode(0o755);
    archive.append_data(&mut header, path, script.as_bytes()).unwrap();
    archive.into_inner().unwrap().finish().unwrap();
    format!("file://{}", file.display())
}

#[test]
#[cfg(unix)]
fn sources_are_tried_until_one_gives_a_program_that_fits() {
    let folder = tempfile::tempdir().unwrap();
    let mut tools = Tools { cache: folder.path().join("cache"), ..Tools::new() };
    let missing = format!("file://{}/missing.tar.gz", folder.path().display());
    let need = Need {
        name: "sample",
        is_met: &|tools| tools.version("saikoro-sample") == [2],
        sources: &[
            Source::Archive { url: &missing, programs: "." },
            Source::Archive { url: &archive(folder.path(), "saikoro-sample", 1), programs: "." },
            Source::Archive { url: &archive(folder.path(), "two/bin/saikoro-sample", 2), programs: "two/bin" },
        ],
        advice: "the sample",
    };
    tools.meet(&need).unwrap();
    assert_eq!(tools.version("saikoro-sample"), [2]);
}
