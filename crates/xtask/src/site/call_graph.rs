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

    /// For each owner, the functions that it needs beyond those that everyone does. `owners` names
    /// the functions that nobody else runs, unless by a direct call from one of their own.
    pub fn parts<Owner: Ord + Copy>(&self, owners: &BTreeMap<&'a str, Owner>) -> BTreeMap<Owner, BTreeSet<&'a str>> {
        let shared = self.reached(self.entries.iter().copied(), |function| !owners.contains_key(function));
        let mut parts: BTreeMap<Owner, BTreeSet<&str>> = BTreeMap::new();
        for (function, owner) in owners {
            parts.entry(*owner).or_default().extend(self.reached([*function], |function| !shared.contains(function)));
        }
        parts
    }

    fn reached(&self, from: impl IntoIterator<Item = &'a str>, enters: impl Fn(&str) -> bool) -> BTreeSet<&'a str> {
        let (mut waiting, mut reached) = (Vec::from_iter(from), BTreeSet::new());
        while let Some(function) = waiting.pop() {
            if !self.imports.contains(function) && enters(function) && reached.insert(function) {
                waiting.extend(self.callees.get(function).into_iter().flatten());
            }
        }
        reached
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_holds_what_its_owner_needs_and_not_everyone_does() {
        let graph = CallGraph::read(
            r#"
            "start" [style="filled", fillcolor="gray"];
            "log" [style="filled", fillcolor="turquoise"];
            "a" [style="filled", fillcolor="white"];
            "start" -> "common"; // call
            "start" -> "b"; // call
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
        let parts = graph.parts(&BTreeMap::from([("a", 'A'), ("b", 'B')]));
        assert_eq!(Vec::from_iter(parts), [('A', ["a", "both", "inner"].into()), ('B', ["b", "both"].into())]);
    }
}
