//! `cargo xtask test`: every check of the project.

use std::time::Instant;

use anyhow::{Result, bail, ensure};

use crate::site::{self, Profile};
use crate::tools::Tools;
use crate::{browser, packages, process};

type Stage = (&'static str, fn(&mut Tools) -> Result<()>);

/// The first needs only Rust, so the others' tools can be fetched while it runs.
const STAGES: [Stage; 4] = [("rust", rust), ("lint", lint), ("packages", packages::check), ("browser", browser)];

/// Runs the named stages, or all of them. A failure doesn't stop the later ones.
pub fn run(tools: &mut Tools, chosen: &[&str]) -> Result<()> {
    let names = STAGES.map(|(name, _)| name);
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(name)) {
        bail!("there is no stage `{unknown}`; choose from {}", names.join(", "));
    }
    let start = Instant::now();
    tools.need_wasm_target()?;
    let (mut results, mut summary) = (Vec::new(), String::new());
    let mut fetcher = chosen.is_empty().then(|| tools.clone());
    for (name, stage) in STAGES.into_iter().filter(|(name, _)| chosen.is_empty() || chosen.contains(name)) {
        eprintln!("\n== {name} ==");
        let (start, fetcher) = (Instant::now(), fetcher.take());
        let (_, result) = process::alongside(|| fetcher.map(fetch_ahead), || stage(tools));
        let line = format!("{name:<9}{}  {}\n", time_since(start), if result.is_ok() { "passed" } else { "FAILED" });
        eprint!("{line}");
        summary += &line;
        results.push(result);
    }
    eprintln!("\n{summary}{:<9}{}", "all", time_since(start));
    all(results)?;
    eprintln!("\nAll checks passed.");
    Ok(())
}

fn time_since(start: Instant) -> String {
    let seconds = start.elapsed().as_secs();
    format!("{:>2} min {:02} s", seconds / 60, seconds % 60)
}

fn fetch_ahead(mut tools: Tools) {
    let needs = [
        Tools::need_wasm_bindgen,
        Tools::need_trunk,
        Tools::need_wasm_opt,
        Tools::need_python,
        Tools::need_chromium,
        Tools::need_firefox,
        Tools::need_webkit,
    ];
    for need in needs {
        // The stage that needs a tool asks for it again, and reports what is wrong.
        let _ = need(&mut tools);
    }
}

fn lint(tools: &mut Tools) -> Result<()> {
    tools.need_rust_linters()?;
    tools.need_node()?;
    tools.need_python()?;
    let baselines = crate::workspace::root().join("tests/bench/python");
    let cargo = |line: &str| process::run(tools.command("cargo").args(line.split(' ')));
    let node = |program, line: &str| process::run(tools.node_command(program).args(line.split(' ')));
    let python = |line: &str| process::run(tools.python().arg("-m").args(line.split(' ')).current_dir(&baselines));
    let web = "clippy --package saikoro-web --all-targets --target wasm32-unknown-unknown";
    let one_page = format!("{web} --no-default-features -- -D warnings");
    all(vec![
        cargo("fmt --all --check"),
        cargo("clippy --locked --workspace --all-targets -- -D warnings"),
        cargo(&format!("{web} -- -D warnings")),
        process::run(tools.command("cargo").args(one_page.split(' ')).env("SAIKORO_PAGE", "coins")),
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
    let start = Instant::now();
    site::build(tools, Profile::Release)?;
    eprintln!("The release took {} to build", time_since(start).trim());
    // The test of sizes skips other builds, and must not mistake this for one.
    process::run(browser::playwright(tools)?.env("SAIKORO_EXPECT_RELEASE", "1"))
}

/// One error that lists every failure.
fn all(results: Vec<Result<()>>) -> Result<()> {
    let errors = results.into_iter().filter_map(Result::err);
    let failures: Vec<_> = errors.map(|error| format!("{error:#}")).collect();
    ensure!(failures.is_empty(), "{}", failures.join("\nerror: "));
    Ok(())
}
