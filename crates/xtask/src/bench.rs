//! `cargo xtask bench`: builds for release and hands over to the scripts in `tests/bench`.

use std::env::consts::EXE_SUFFIX;

use anyhow::Result;

use crate::site::{self, Profile};
use crate::tools::Tools;
use crate::{process, workspace};

/// Measures the site and the command line. `tests/bench/main.js` reads the `arguments`.
pub fn run(tools: &mut Tools, arguments: &[&str]) -> Result<()> {
    let mut arguments = arguments.to_vec();
    let builds = arguments.extract_if(.., |word| *word == "--no-build").count() == 0;
    tools.need_chromium()?;
    let script = |tools: &Tools| {
        let mut node = tools.command("node");
        node.arg("tests/bench/main.js").args(&arguments);
        node
    };
    // A slip in the arguments should not cost a build.
    process::output(script(tools).arg("--check"))?;

    if builds {
        site::build(tools, Profile::Release)?;
        process::run(tools.command("cargo").args(["build", "--release", "--bin", "saikoro"]))?;
    }
    site::require_built()?;
    let mut bench = script(tools);
    bench.env("SAIKORO_CLI", workspace::target().join(format!("release/saikoro{EXE_SUFFIX}")));
    match tools.need_python_with_storm() {
        Ok(()) => _ = bench.env("SAIKORO_PYTHON", tools.python().get_program()),
        Err(error) => eprintln!("The baselines in Python will be left out: {error:#}"),
    }
    process::run(&mut bench)
}
