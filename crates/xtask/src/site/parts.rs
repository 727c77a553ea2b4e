//! Cuts the code that only one experiment's page runs out of the release wasm, so that a page
//! downloads the shared module and its own part, and none of the others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::call_graph::CallGraph;
use super::{ownership, sections};
use crate::process;
use crate::tools::Tools;
use crate::workspace::read;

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
        let whole = sections::strip(&read(named)?)?;
        if process::output(tools.command("wasm-split").arg("--version")).is_err() {
            eprintln!("  There is no wasm-split (from Binaryen), so every page will load the whole wasm");
            return Ok(Self::uncut(whole));
        }
        let names = body_names(tools, named)?;
        let sizes = sections::bodies(&whole)?.into_iter().map(<[u8]>::len);
        let pages: Vec<_> = names.iter().zip(sizes).map(|((_, name), size)| ownership::page_of(name, size)).collect();
        let owners = names.iter().zip(&pages).filter_map(|((_, name), page)| Some((name.as_str(), page.as_deref()?)));
        let graph = print(tools, named, "--print-call-graph")?;
        let parts = CallGraph::read(&graph).parts(&owners.collect());
        ensure!(!parts.is_empty(), "no function in the wasm is named as an experiment's own");

        // Calls between modules go by name, so each function is renamed to its index.
        let indices: BTreeMap<_, _> = names.iter().map(|(index, name)| (name.as_str(), index.as_str())).collect();
        let numbered = |part: &BTreeSet<&str>| -> BTreeSet<&str> { part.iter().map(|name| indices[name]).collect() };
        let folder = tempfile::tempdir()?;
        let [shared, rest, part, list] = ["shared", "rest", "part", "list"].map(|file| folder.path().join(file));
        let functions = names.last().context("the wasm has no function")?.0.parse::<usize>()? + 1;
        fs::write(&shared, [whole.clone(), sections::numbering(functions)].concat())?;
        fs::write(&list, Vec::from_iter(numbered(&parts.values().flatten().copied().collect())).join("\n"))?;
        let mut split = tools.command("wasm-split");
        split.arg(&shared).arg(format!("--split-funcs=@{}", list.display()));
        process::output(split.args(["--no-placeholders", "-g", "-o1"]).arg(&shared).arg("-o2").arg(&rest))?;

        // Each part is a copy of the rest, less what its page has no use for.
        let (rest_names, rest) = (body_names(tools, &rest)?, read(&rest)?);
        let mut own = Vec::new();
        for (page, names) in &parts {
            let wanted = numbered(names);
            fs::write(&part, sections::hollow(&rest, |body| wanted.contains(rest_names[body].1.as_str()))?)?;
            let mut prune = tools.command("wasm-opt");
            prune.arg(&part).args(["--duplicate-function-elimination", "--remove-unused-module-elements"]);
            process::output(prune.arg("-o").arg(&part))?;
            own.push((page.to_string(), read(&part)?));
        }
        Ok(Self { whole, shared: sections::strip(&read(&shared)?)?, own })
    }
}

/// The index and name of each of a module's [`sections::bodies`].
fn body_names(tools: &Tools, module: &Path) -> Result<Vec<(String, String)>> {
    let functions = print(tools, module, "--print-function-map")?;
    let all: Vec<_> = functions.lines().filter_map(|line| line.split_once(':')).collect();
    let imports = all.len().checked_sub(sections::bodies(&read(module)?)?.len()).context("a function has no name")?;
    Ok(all[imports..].iter().map(|&(index, name)| (index.to_owned(), name.to_owned())).collect())
}

fn print(tools: &Tools, module: &Path, pass: &str) -> Result<String> {
    process::output(tools.command("wasm-opt").arg(module).args(["--quiet", pass]))
}
