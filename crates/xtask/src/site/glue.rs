//! Fitting wasm-bindgen's glue to a module whose imports and exports wasm-opt has given short names.

use std::cmp::Reverse;

/// It prints a line `old => new` for each name.
pub const SHORTEN_NAMES: &str = "--minify-imports-and-exports-and-modules";

/// `imported` is the name of the one module that the wasm imported from, which is now `a`.
pub fn renamed(glue: &str, imported: &str, printed: &str) -> String {
    let mut names: Vec<_> = printed.lines().filter_map(|line| line.split_once(" => ")).collect();
    // One name may begin with another.
    names.sort_by_key(|(old, _)| Reverse(old.len()));
    names.into_iter().fold(glue.replace(&format!("\"{imported}\":"), "a:"), |glue, (old, new)| {
        glue.replace(&format!("wasm.{old}"), &format!("wasm.{new}")).replace(&format!(" {old}:"), &format!(" {new}:"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn renames_imports_and_calls_but_not_its_own_exports() {
        let glue = r#"function work() { wasm.work(wasm.work_more()) } i = { "./m.js": { __wbg_log: log } }"#;
        assert_eq!(
            renamed(glue, "./m.js", "work => b\nwork_more => c\n__wbg_log => $\n"),
            "function work() { wasm.b(wasm.c()) } i = { a: { $: log } }"
        );
    }
}
