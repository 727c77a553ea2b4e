//! The catalogues: files of `key = text` lines, one folder per language.

use std::sync::OnceLock;

use crate::Language;

macro_rules! files {
    ($($name:literal),*) => {
        [
            &[$(include_str!(concat!("../catalogue/en/", $name, ".txt"))),*],
            &[$(include_str!(concat!("../catalogue/ja/", $name, ".txt"))),*],
        ]
    };
}

const SHARED: [&[&str]; 2] = files!("common", "charts", "page");
const EXPERIMENTS: [&[&str]; 2] = files!("coins", "duel", "design", "metagame", "money", "old-maid", "deck");
/// The browser has no use for the command line's words, or those that are built into the pages.
#[cfg(not(target_arch = "wasm32"))]
const NATIVE: [&[&str]; 2] = files!("cli", "site");
#[cfg(target_arch = "wasm32")]
const NATIVE: [&[&str]; 2] = [&[], &[]];

/// One language's texts, sorted by key.
pub struct Catalogue(Vec<(&'static str, &'static str)>);

impl Catalogue {
    pub fn of(language: Language) -> &'static Self {
        static PARSED: [OnceLock<Catalogue>; 2] = [OnceLock::new(), OnceLock::new()];
        let index = language as usize;
        PARSED[index].get_or_init(|| {
            let files = [SHARED, EXPERIMENTS, NATIVE].into_iter().flat_map(|group| group[index]);
            let mut entries = Vec::new();
            for line in files.flat_map(|file| file.lines()).filter(|line| !line.is_empty() && !line.starts_with('#')) {
                let entry = line.split_once(" = ").unwrap_or((line, ""));
                entries.insert(entries.partition_point(|(key, _)| *key < entry.0), entry);
            }
            Self(entries)
        })
    }

    /// An experiment may reword a shared text: `coins.param.seed` falls back on `param.seed`.
    pub fn get(&self, key: &str) -> Option<&'static str> {
        let exactly = |key: &str| self.0.binary_search_by_key(&key, |entry| entry.0).ok().map(|index| self.0[index].1);
        exactly(key).or_else(|| exactly(key.split_once('.')?.1))
    }

    pub fn entries(&self) -> &[(&'static str, &'static str)] {
        &self.0
    }
}
