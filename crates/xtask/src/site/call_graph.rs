//! Which of a wasm module's functions call which.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct CallGraph<'a> {
    callees: BTreeMap<&'a str, Vec<&'a str>>,
    /// What can run without a direct call: exports, and the targets of indirect calls.
    entries: BTreeSet<&'a str>,
    imports: BTreeSet<&'a str>,
}

impl<'a> CallGraph<'a> {
    /// Reads what `wasm-opt --print-call-graph` prints. Its styles tell the kinds of function apart.
    pub fn read(dot: &'a str) -> Self {
        let mut graph = Self::default();
        for line in dot.lines() {
            match line.split('"').collect::<Vec<_>>()[..] {
                [_, caller, " -> ", callee, ..] => graph.callees.entry(caller).or_default().push(callee),
                [_, name, .., "turquoise", _] => _ = graph.imports.insert(name),
                [_, name, .., "gray" | "filled, rounded", _] => _ = graph.entries.insert(name),
                _ => {}
            }
        }
        graph
    }

    /// For each owner, the functions that can be reached from its entries and from no others.
    pub fn owned(&self, owner_of: impl Fn(&str) -> Option<String>) -> BTreeMap<String, Vec<&'a str>> {
        let mut reached_by: BTreeMap<&str, BTreeSet<Option<String>>> = BTreeMap::new();
        for &entry in &self.entries {
            let owner = owner_of(entry);
            let mut waiting = vec![entry];
            while let Some(function) = waiting.pop() {
                if !self.imports.contains(function) && reached_by.entry(function).or_default().insert(owner.clone()) {
                    waiting.extend(self.callees.get(function).into_iter().flatten());
                }
            }
        }
        let mut owned: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for (function, owners) in reached_by {
            if let [Some(owner)] = Vec::from_iter(&owners)[..] {
                owned.entry(owner.clone()).or_default().push(function);
            }
        }
        owned
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_that_others_can_reach_is_nobodys_own() {
        let graph = CallGraph::read(
            r#"
            "start" [style="filled", fillcolor="gray"];
            "log" [style="filled", fillcolor="turquoise"];
            "a" [style="filled", fillcolor="white"];
            "start" -> "common"; // call
            "a" -> "common"; // call
            "a" -> "inner"; // call
            "inner" -> "inner"; // call
            "inner" -> "log"; // call
            "inner" -> "both"; // call
            "b" -> "both"; // call
            "a" [style="filled, rounded"];
            "b" [style="filled, rounded"];
            "#,
        );
        let owned = graph.owned(|name| (name.len() == 1).then(|| name.to_uppercase()));
        assert_eq!(Vec::from_iter(owned), [("A".into(), vec!["a", "inner"]), ("B".into(), vec!["b"])]);
    }
}
