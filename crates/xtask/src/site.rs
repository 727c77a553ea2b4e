//! Building the static site into `dist/`.

mod assets;
mod call_graph;
mod offline;
mod ownership;
mod parts;
mod sections;

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::tools::Tools;
use crate::{process, workspace};
use assets::Assets;
use parts::Parts;

/// How hard the compiler works on the wasm.
#[derive(Clone, Copy)]
pub enum Profile {
    /// Quick to build.
    Dev,
    /// Small and fast.
    Release,
}

/// Runs Trunk, which compiles the wasm and then calls [`finish`].
pub fn build(tools: &mut Tools, profile: Profile) -> Result<()> {
    tools.need_wasm_target()?;
    tools.need_trunk()?;
    let (flags, wasm_opt): (&[&str], _) = match profile {
        Profile::Dev => (&[], Ok(())),
        Profile::Release => (&["--release"], tools.need_wasm_opt()),
    };
    if wasm_opt.is_err() {
        eprintln!("  Trunk will download wasm-opt itself");
    }
    let mut trunk = tools.command("trunk");
    trunk.args(["build", "--skip-version-check"]).args(flags);
    if matches!(profile, Profile::Release) {
        // Only these names tell one experiment's copy of a generic function from another's.
        trunk.env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", "-Csymbol-mangling-version=v0");
    }
    // Trunk 0.21 stops at any NO_COLOR but `true` and `false`.
    if env::var_os("NO_COLOR").is_some() {
        trunk.env("NO_COLOR", "true");
    }
    process::run(&mut trunk).map_err(|error| match wasm_opt {
        Ok(()) => error,
        Err(advice) => error.context(advice),
    })
}

/// Turns Trunk's staging folder, which holds the wasm and its glue, into the whole site.
pub fn finish(tools: &Tools) -> Result<()> {
    let staging = env::var_os("TRUNK_STAGING_DIR").map(PathBuf::from);
    let staging = staging.context("only Trunk runs finish-site; use `cargo xtask build`")?;
    let built = staging.join("saikoro-web_bg.wasm");
    let wasm = match env::var("TRUNK_PROFILE").as_deref() {
        Ok("release") => Parts::cut(tools, &built)?,
        _ => Parts::uncut(workspace::read(&built)?),
    };
    std::fs::remove_file(built)?;
    let assets = Assets::stage(&staging, &wasm)?;

    let list = staging.join("assets.json");
    std::fs::write(&list, assets.to_json())?;
    let pages = tools.build_program("saikoro-site")?;
    process::run(tools.command(&pages.to_string_lossy()).arg(&staging))?;
    std::fs::remove_file(list)?;

    offline::write_service_worker(&staging)?;
    // After the service worker has its list: visitors have no use for these.
    assets.write_api(&staging.join("api"), &wasm.whole)?;
    for licence in ["LICENSE-MIT", "LICENSE-APACHE"] {
        std::fs::copy(workspace::root().join(licence), staging.join(licence))?;
    }
    Ok(())
}

/// Fails unless some build has filled `dist/`.
pub fn require_built() -> Result<()> {
    let built = workspace::dist().join("index.html").exists();
    ensure!(built, "there is no site yet: run `cargo xtask build --dev`");
    Ok(())
}

/// A file of `www/`, with each placeholder replaced by its value.
fn fill(file: &str, values: &[(&str, &str)]) -> Result<String> {
    let mut text = String::from_utf8(workspace::read(&workspace::root().join("www").join(file))?)?;
    for (placeholder, value) in values {
        ensure!(text.contains(placeholder), "www/{file} lacks {placeholder}");
        text = text.replace(placeholder, value);
    }
    Ok(text)
}

/// Sixteen hexadecimal digits that change when the bytes do.
fn fingerprint(bytes: &[u8]) -> String {
    use std::hash::{DefaultHasher, Hasher};
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    format!("{:016x}", hasher.finish())
}
