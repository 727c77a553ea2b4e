//! Checks that the command line installs, and answers rightly, the ways that users get it.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;

use crate::tools::Tools;
use crate::{process, workspace};

const PROGRAM: &str = "saikoro";
const LINK: &str = "duel/#seed=7&trials=1000&v=1";

/// Installs from git and from packed crates, outside the checkout, and compares each with the
/// checkout's own build.
pub fn check(tools: &mut Tools) -> Result<()> {
    let expected = answers(&tools.build_program(PROGRAM)?)?;
    type Way = fn(&Tools, &Path) -> Result<Command>;
    for (name, way) in [("git", from_git as Way), ("its crates", from_crates)] {
        let scratch = tempfile::tempdir()?;
        let mut install = way(tools, scratch.path())?;
        // Unoptimised and in one build folder, the two installs share their dependencies.
        install.args(["--locked", "--profile=quick"]);
        let profile = ["inherits='release'", "opt-level=0", "lto=false", "codegen-units=16"];
        install.args(profile.map(|setting| format!("--config=profile.quick.{setting}")));
        let builds = workspace::target().join("installs");
        forget_our_builds(&builds.join("quick/.fingerprint"))?;
        install.arg("--target-dir").arg(builds);
        process::run(install.arg("--root").arg(scratch.path()))?;
        let installed = answers(&scratch.path().join("bin/saikoro"))?;
        ensure!(installed == expected, "saikoro from {name} answers {LINK} differently");
    }
    Ok(())
}

/// Cargo can take an earlier snapshot's build of one of our crates for this one's.
fn forget_our_builds(fingerprints: &Path) -> Result<()> {
    for entry in std::fs::read_dir(fingerprints).into_iter().flatten() {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(PROGRAM) {
            std::fs::remove_dir_all(entry.path())?;
        }
    }
    Ok(())
}

/// Between them, these formats use every library and its embedded text.
fn answers(program: &Path) -> Result<Vec<String>> {
    let answer = |format| {
        let mut saikoro = Command::new(program);
        saikoro.args(["open", LINK, "--format", format]);
        let answer = process::output(saikoro.current_dir(std::env::temp_dir()))?;
        ensure!(!answer.is_empty(), "saikoro printed no {format} for {LINK}");
        Ok(answer)
    };
    ["json", "text", "svg"].into_iter().map(answer).collect()
}

fn from_git(tools: &Tools, scratch: &Path) -> Result<Command> {
    // A repository of the files as they are now, so that uncommitted work is checked too.
    let repository = scratch.join("saikoro.git");
    process::output(tools.command("git").args(["init", "--bare"]).arg(&repository))?;
    for step in ["add --all", "commit --no-verify --no-gpg-sign --message Snapshot"] {
        let mut git = tools.command("git");
        git.arg("--git-dir").arg(&repository).arg("--work-tree=.");
        git.args(["-c", "user.name=xtask", "-c", "user.email=xtask@localhost"]);
        process::output(git.args(step.split(' ')))?;
    }
    let mut install = tools.command("cargo");
    let url = format!("file://{}", repository.display());
    install.args(["install", PROGRAM, "--git", &url]);
    Ok(install)
}

fn from_crates(tools: &Tools, scratch: &Path) -> Result<Command> {
    let published = published_crates(tools)?;
    let crates = || published.iter().map(String::as_str);
    let versioned = |name: &str| format!("{name}-{}", env!("CARGO_PKG_VERSION"));
    let mut package = tools.command("cargo");
    // Installing them is the verification.
    package.args(["package", "--locked", "--allow-dirty", "--no-verify"]);
    process::run(package.args(crates().flat_map(|name| ["--package", name])))?;
    for name in crates() {
        let packed = workspace::target().join(format!("package/{}.crate", versioned(name)));
        tar::Archive::new(GzDecoder::new(File::open(packed)?)).unpack(scratch)?;
    }

    // The unpacked libraries stand in for their published copies.
    let cargo = |arguments: &[&str]| {
        let mut cargo = tools.command("cargo");
        cargo.args(arguments).current_dir(scratch.join(versioned(PROGRAM)));
        cargo.args(crates().filter(|name| *name != PROGRAM).map(|name| {
            let folder = scratch.join(versioned(name));
            format!("--config=patch.crates-io.{name}.path='{}'", folder.display())
        }));
        cargo
    };
    process::run(&mut cargo(&["update", "--workspace"]))?;
    Ok(cargo(&["install", "--path", "."]))
}

/// The workspace's crates that don't say `publish = false`.
fn published_crates(tools: &Tools) -> Result<Vec<String>> {
    let metadata = process::output(tools.command("cargo").args(["metadata", "--no-deps", "--format-version=1"]))?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    let packages = metadata["packages"].as_array().context("cargo metadata lists no packages")?;
    let published = packages.iter().filter(|package| package["publish"].is_null());
    Ok(published.filter_map(|package| package["name"].as_str()).map(str::to_owned).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_program_and_its_libraries_are_packed_and_the_tooling_is_not() {
        let crates = published_crates(&Tools::new()).unwrap();
        let packed = [PROGRAM, "saikoro-core", "saikoro-language", "xtask"].map(|name| crates.contains(&name.into()));
        assert_eq!(packed, [true, true, true, false]);
    }
}
