//! Reading the files of the checkout that the site is made from.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::workspace::{self, files_below, read};

/// A file of `www/`, with each placeholder replaced by its value.
pub fn fill(file: &str, values: &[(&str, &str)]) -> Result<String> {
    let mut text = String::from_utf8(read(&workspace::root().join("www").join(file))?)?;
    for (placeholder, value) in values {
        ensure!(text.contains(placeholder), "www/{file} lacks {placeholder}");
        text = text.replace(placeholder, value);
    }
    Ok(text)
}

/// A script or style sheet without its indentation, and the comments that have lines to themselves.
/// No string in ours spans lines, so this needs no parser.
pub fn condensed(source: &str) -> String {
    let mut kept = String::new();
    let mut rest = source.trim_start();
    while !rest.is_empty() {
        let end = if rest.starts_with("/*") { "*/" } else { "\n" };
        let (piece, after) = rest.split_once(end).unwrap_or((rest, ""));
        if !piece.starts_with("/*") && !piece.starts_with("//") {
            kept.extend([piece, "\n"]);
        }
        rest = after.trim_start();
    }
    kept
}

/// A folder's files of one kind, in name order, each ending its last line.
pub fn joined(folder: &Path, extension: &str) -> Result<String> {
    let mut bytes = Vec::new();
    for file in files_below(folder)?.iter().filter(|file| file.ends_with(extension)) {
        bytes.extend(read(&folder.join(file))?);
        bytes.push(b'\n');
    }
    Ok(String::from_utf8(bytes)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn condensing_keeps_all_code_and_its_line_breaks() {
        let source = "// One\n/**\n * Two\n */\nif (a) {\n\n  /* Three */ b = \"//\" /* Four */\n    * c;\n}";
        assert_eq!(condensed(source), "if (a) {\nb = \"//\" /* Four */\n* c;\n}\n");
    }
}
