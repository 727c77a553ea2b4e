mod brute_force;
mod input;
mod plain;
mod references;
mod reports;

use super::deck::Deck;
use super::rules::{Rules, Variant};

fn rules(players: usize, deck: &str, variant: Variant) -> Rules {
    Rules { players, deck: Deck::read(deck).unwrap(), variant }
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, slack: f64) {
    assert!((actual - expected).abs() <= slack, "{actual} is not within {slack} of {expected}");
}
