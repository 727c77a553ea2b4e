//! The service worker's list of what to keep for use offline.

use std::path::Path;

use anyhow::Result;

use super::{fill, fingerprint};
use crate::workspace::{files_below, read};

/// Writes `service-worker.js` for the files in `site`. A change to any of them changes it too,
/// which is how browsers learn of a new version.
pub fn write_service_worker(site: &Path) -> Result<()> {
    let mut files = files_below(site)?;
    // Only chat apps fetch the previews.
    files.retain(|file| !(file.contains("preview") && file.ends_with(".png")));
    let mut contents = String::new();
    for file in &files {
        contents += file;
        contents += &fingerprint(&read(&site.join(file))?);
    }
    let script = fill(
        "service-worker.js",
        &[("__VERSION__", &fingerprint(contents.as_bytes())), ("[\"__FILES__\"]", &format!("{files:?}"))],
    )?;
    Ok(std::fs::write(site.join("service-worker.js"), script)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    fn script_for(page: &str) -> String {
        let site = tempfile::tempdir().unwrap();
        fs::create_dir(site.path().join("coins")).unwrap();
        fs::write(site.path().join("coins/index.html"), page).unwrap();
        fs::write(site.path().join("coins/preview.png"), "").unwrap();
        write_service_worker(site.path()).unwrap();
        fs::read_to_string(site.path().join("service-worker.js")).unwrap()
    }

    #[test]
    fn lists_pages_but_not_previews() {
        assert!(script_for("one").contains(r#"FILES = ["coins/index.html"];"#));
    }

    #[test]
    fn changes_exactly_when_a_file_does() {
        assert_eq!(script_for("one"), script_for("one"));
        assert_ne!(script_for("one"), script_for("two"));
    }
}
