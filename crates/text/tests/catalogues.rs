//! The two languages have the same keys.

use saikoro_text::{Catalogue, Language};

fn blanks(text: &str) -> Vec<&str> {
    let mut names: Vec<&str> = text.split('{').skip(1).filter_map(|rest| rest.split(['|', '}']).next()).collect();
    names.sort_unstable();
    names.dedup();
    names
}

#[test]
fn both_languages_have_the_same_keys_and_blanks() {
    let [english, japanese] = Language::ALL.map(Catalogue::of);
    for (one, other) in [(english, japanese), (japanese, english)] {
        for pair in one.entries().windows(2) {
            assert_ne!(pair[0].0, pair[1].0, "a key is defined twice");
        }
        for (key, text) in one.entries() {
            let twin = other.entries().iter().find(|(name, _)| name == key);
            assert!(!text.is_empty(), "{key} has no text");
            assert_eq!(Some(blanks(text)), twin.map(|(_, twin)| blanks(twin)), "{key}");
        }
    }
}
