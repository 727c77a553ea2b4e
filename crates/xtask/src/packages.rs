//! Checks that the command line installs, and answers rightly, the ways that users get it.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use flate2::read::GzDecoder;

use crate::tools::Tools;
use crate::{process, workspace};

const LIBRARIES: [&str; 3] = ["saikoro-core", "saikoro-text", "saikoro-charts"];
const LINK: &str = "duel/#seed=7&trials=1000&v=1";

/// Installs from git and from packed crates, outside the checkout, and compares each with the
/// checkout's own build.
pub fn check(tools: &mut Tools) -> Result<()> {
    let expected = answers(&tools.build_program("saikoro")?)?;
    type Way = fn(&Tools, &Path) -> Result<Command>;
    for (name, way) in [("git", from_git as Way), ("its crates", from_crates)] {
        let scratch = tempfile::tempdir()?;
        let mut install = way(tools, scratch.path())?;
        // Unoptimised and in one build folder, the two installs share their dependencies.
        install.args(["--locked", "--debug", "--config=profile.dev.debug=false"]);
        install.arg("--config=profile.dev.opt-level=0");
        install.arg("--config=profile.dev.package.\"*\".opt-level=0");
        install.arg("--config=profile.dev.incremental=false");
        install.arg("--target-dir").arg(workspace::target().join("installs"));
        process::run(install.arg("--root").arg(scratch.path()))?;
        let installed = answers(&scratch.path().join("bin/saikoro"))?;
        ensure!(installed == expected, "saikoro from {name} answers {LINK} differently");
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
    install.args(["install", "saikoro", "--git", &url]);
    Ok(install)
}

fn from_crates(tools: &Tools, scratch: &Path) -> Result<Command> {
    let crates = || LIBRARIES.into_iter().chain(["saikoro"]);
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
        cargo.args(arguments).current_dir(scratch.join(versioned("saikoro")));
        cargo.args(LIBRARIES.map(|name| {
            let folder = scratch.join(versioned(name));
            format!("--config=patch.crates-io.{name}.path='{}'", folder.display())
        }));
        cargo
    };
    process::run(&mut cargo(&["update", "--workspace"]))?;
    Ok(cargo(&["install", "--path", "."]))
}
