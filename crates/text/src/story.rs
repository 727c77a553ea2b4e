//! Each experiment's story, in Markdown. It is built into the pages, so the wasm never holds it.

use crate::Language;

macro_rules! stories {
    ($($name:literal),*) => {
        [$(($name, [
            include_str!(concat!("../stories/en/", $name, ".md")),
            include_str!(concat!("../stories/ja/", $name, ".md")),
        ])),*]
    };
}

#[doc(hidden)]
pub fn story(experiment: &str, language: Language) -> Option<&'static str> {
    let stories = stories!("coins", "duel", "design", "metagame", "money", "old-maid", "deck", "game");
    stories.iter().find(|(name, _)| *name == experiment).map(|(_, story)| story[language as usize])
}
