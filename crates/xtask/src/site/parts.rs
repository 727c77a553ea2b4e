//! Cuts the code that only one experiment's page runs out of the release wasm, so that a page
//! downloads the shared module and its own part, and none of the others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::call_graph::CallGraph;
use super::name_section;
use crate::process;
use crate::tools::Tools;
use crate::workspace::read;

/// The methods of the core's `Job` that run an experiment. A page may check another experiment's
/// link, but never runs it. The other methods are so alike that the optimiser may merge them.
const RUNNING: [&str; 4] = ["next_task", "work", "absorb", "findings"];

/// The site's wasm.
pub struct Parts {
    /// All of it in one module, for the JavaScript interface.
    pub whole: Vec<u8>,
    pub shared: Vec<u8>,
    /// By experiment. A part imports the shared module's exports as `primary`, and fills in its table.
    pub own: Vec<(String, Vec<u8>)>,
}

impl Parts {
    pub fn uncut(whole: Vec<u8>) -> Self {
        Self { shared: whole.clone(), whole, own: Vec::new() }
    }

    /// Cuts a module that still has its functions' names, in Rust's `v0` mangling.
    pub fn cut(tools: &Tools, named: &Path) -> Result<Self> {
        let whole = name_section::strip(&read(named)?)?;
        if process::output(tools.command("wasm-split").arg("--version")).is_err() {
            eprintln!("  There is no wasm-split (from Binaryen), so every page will load the whole wasm");
            return Ok(Self::uncut(whole));
        }
        let print = |pass| process::output(tools.command("wasm-opt").arg(named).args(["--quiet", pass]));
        let functions = print("--print-function-map")?;
        let indices: BTreeMap<_, _> =
            functions.lines().filter_map(|line| line.split_once(':')).map(|(index, name)| (name, index)).collect();
        let graph = print("--print-call-graph")?;
        let owned = CallGraph::read(&graph).owned(experiment_run_by);
        ensure!(!owned.is_empty(), "no function in the wasm is named as running an experiment");

        // Calls between modules go by name, so each function is renamed to its index.
        let folder = tempfile::tempdir()?;
        let [shared, part, list] = ["shared.wasm", "part.wasm", "list.txt"].map(|file| folder.path().join(file));
        fs::write(&shared, [whole.clone(), name_section::numbering(indices.len())].concat())?;
        let mut own = Vec::new();
        for (experiment, names) in owned {
            let numbers: Option<BTreeSet<_>> = names.iter().map(|name| indices.get(name).copied()).collect();
            fs::write(&list, Vec::from_iter(numbers.context("a called function has no index")?).join("\n"))?;
            let mut split = tools.command("wasm-split");
            split.arg(&shared).arg(format!("--split-funcs=@{}", list.display()));
            process::output(split.args(["--no-placeholders", "-g", "-o1"]).arg(&shared).arg("-o2").arg(&part))?;
            own.push((experiment, name_section::strip(&read(&part)?)?));
        }
        Ok(Self { whole, shared: name_section::strip(&read(&shared)?)?, own })
    }
}

fn experiment_run_by(symbol: &str) -> Option<String> {
    let name = format!("{:#}", rustc_demangle::demangle(symbol));
    let rest = name.strip_prefix("<saikoro_core::experiment::Tallied<saikoro_core::experiments::")?;
    let (path, method) = rest.split_once("> as saikoro_core::experiment::Job>::")?;
    RUNNING.contains(&method).then_some(path.split("::").next()?.replace('_', "-"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_running_belongs_to_an_experiment() {
        let method = |name| {
            let job = "saikoro_core::experiment::Tallied<saikoro_core::experiments::old_maid::OldMaid>";
            experiment_run_by(&format!("<{job} as saikoro_core::experiment::Job>::{name}"))
        };
        assert_eq!(method("work").as_deref(), Some("old-maid"));
        assert_eq!(method("trace"), None);
        assert_eq!(experiment_run_by("saikoro_core::experiments::old_maid::deck::read"), None);
    }
}
