//! `cargo xtask test`: every check of the project.

use anyhow::{Result, bail, ensure};

use crate::site::{self, Profile};
use crate::tools::Tools;
use crate::{browser, packages, process};

type Stage = (&'static str, fn(&mut Tools) -> Result<()>);

const STAGES: [Stage; 4] = [("lint", lint), ("rust", rust), ("packages", packages::check), ("browser", browser)];

/// Runs the named stages, or all of them. A failure doesn't stop the later ones.
pub fn run(tools: &mut Tools, chosen: &[&str]) -> Result<()> {
    let names = STAGES.map(|(name, _)| name);
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(name)) {
        bail!("there is no stage `{unknown}`; choose from {}", names.join(", "));
    }
    tools.need_wasm_target()?;
    let mut results = Vec::new();
    for (name, stage) in STAGES {
        if chosen.is_empty() || chosen.contains(&name) {
            eprintln!("\n== {name} ==");
            results.push(stage(tools));
        }
    }
    all(results)?;
    eprintln!("\nAll checks passed.");
    Ok(())
}

fn lint(tools: &mut Tools) -> Result<()> {
    tools.need_rust_linters()?;
    tools.need_node()?;
    tools.need_python()?;
    let baselines = crate::workspace::root().join("tests/bench/python");
    let cargo = |line: &str| process::run(tools.command("cargo").args(line.split(' ')));
    let node = |program, line: &str| process::run(tools.node_command(program).args(line.split(' ')));
    let python = |line: &str| process::run(tools.python().arg("-m").args(line.split(' ')).current_dir(&baselines));
    all(vec![
        cargo("fmt --all --check"),
        cargo("clippy --locked --workspace --all-targets -- -D warnings"),
        cargo("clippy --package saikoro-web --all-targets --target wasm32-unknown-unknown -- -D warnings"),
        node("eslint", "--config tests/eslint.config.js --max-warnings 0"),
        node("tsc", "--project tests/tsconfig.json"),
        node("tsc", "--project tests/tsconfig.workers.json"),
        python("ruff format --check --no-cache"),
        python("ruff check --no-cache"),
        python("mypy --cache-dir ../../../target/mypy ."),
    ])
}

fn rust(tools: &mut Tools) -> Result<()> {
    let test = ["test", "--locked", "--workspace", "--no-fail-fast"];
    process::run(tools.command("cargo").args(test))
}

fn browser(tools: &mut Tools) -> Result<()> {
    site::build(tools, Profile::Release)?;
    browser::test(tools, &[])
}

/// One error that lists every failure.
fn all(results: Vec<Result<()>>) -> Result<()> {
    let errors = results.into_iter().filter_map(Result::err);
    let failures: Vec<_> = errors.map(|error| format!("{error:#}")).collect();
    ensure!(failures.is_empty(), "{}", failures.join("\nerror: "));
    Ok(())
}
