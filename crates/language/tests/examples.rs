//! The example games.

use saikoro_language::{Rules, tidy};

#[test]
fn every_example_is_read_and_is_tidy() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games")).unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        assert!(Rules::read(&text).unwrap().title.is_some());
        assert_eq!(tidy(&text), text.trim_end());
    }
}
