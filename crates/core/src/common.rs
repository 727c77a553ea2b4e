//! The keys that every experiment's link takes.

use crate::param::{Kind, Param, Range, Role};

pub static SEED: Param =
    Param::new("seed", Kind::Number(Range::count(0, u64::MAX).or_word(&[NEW_SEED])), "7").role(Role::More);
/// Asks for a seed of the visitor's own.
pub const NEW_SEED: &str = "new";
/// How the page presents any experiment.
pub static PRESENTATION: [Param; 2] = [
    Param::new("guess", Kind::Choice(&["off", "on"]), "off").role(Role::View),
    Param::new("view", Kind::Choice(&["page", "large", "embed"]), "page").role(Role::View),
];
pub const COMPARISON_KEYS: [&str; 3] = ["sweep", "versus", "plot"];
