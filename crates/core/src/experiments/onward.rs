//! Links from one page to another, written as text.
//!
//! A page's wasm holds only the code that its own declaration reaches, so nothing here may name an
//! experiment's declaration. `tests/onward.rs` checks each link against the page that it leads to.

use crate::dice::DiceSet;
use crate::link;

const SEED: (&str, &str) = ("seed", "7");

/// The texts must be canonical, and in the page's order. One with several lines is given once for each.
pub fn to(experiment: &str, settings: &[(&str, &str)]) -> String {
    link::write(experiment, &mut settings.iter().flat_map(|(name, text)| text.lines().map(|line| (*name, line))))
}

/// A duel of two or more dice, with the `pair` to look at unless that is the first.
pub fn duel(set: &DiceSet, rolls: u32, pair: Option<&str>) -> Option<String> {
    let (dice, rolls) = (set.text(), rolls.to_string());
    let mut settings = vec![SEED, ("die", &dice), ("rolls", &rolls), ("ties", "draw"), ("trials", "100000")];
    settings.extend(pair.map(|pair| ("pair", pair)));
    unless_too_long(to("duel", &settings))
}

/// The usual population, choosing among two or more dice.
pub fn metagame(set: &DiceSet, rolls: u32) -> Option<String> {
    let (dice, rolls) = (set.text(), rolls.to_string());
    let population = [SEED, ("strategy", "win"), ("players", "200"), ("sets", "100")];
    let game = [("die", dice.as_str()), ("rolls", &rolls), ("rounds", "10"), ("smoothing", "1")];
    unless_too_long(to("metagame", &[population, game].concat()))
}

/// The search for the best die against these, unless it would refuse them.
pub fn counter(set: &DiceSet) -> Option<String> {
    set.common_ways()?;
    let dice = set.text();
    let settings =
        [SEED, ("goal", "counter"), ("die", &dice), ("faces", "6"), ("total", "30"), ("pips", "auto"), ("lowest", "1")];
    unless_too_long(to("design", &settings))
}

fn unless_too_long(link: String) -> Option<String> {
    link::fits(&link).then_some(link)
}
