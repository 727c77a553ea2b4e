//! A first look at every deck of one size.

use super::distance::{BEYOND_DOUBT, Distance, take_nearest};
use super::entry::{Entry, Measure, Stage};
use super::mix::{COPIES, Mix};
use super::{Finder, Heat};
use crate::blocks::Block;
use crate::experiments::old_maid::histogram::Histogram;
use crate::experiments::old_maid::start_hand::chance_of_keeping;
use crate::fraction::to_float;

/// A glance rules out the hopeless decks, and the rest get a longer look.
const GAMES: [u64; 2] = [40, 400];
/// Every deck is measured against the standard, so its error counts the most.
const STANDARD_GAMES: u64 = 4_000;
const MOST_CONTENDERS: usize = 6;

/// The decks with this many pairs that may be the nearest of their size, and any landmarks among the rest.
pub fn contenders(finder: &Finder, pairs: usize, mut to_beat: f64) -> Vec<Entry> {
    let standard = finder.standard.get_or_init(|| {
        let mut standard = unplayed(finder, Mix::STANDARD.pairs(), &[Mix::STANDARD]).remove(0);
        standard.measures.iter_mut().for_each(|measure| play(finder, Mix::STANDARD, measure, STANDARD_GAMES));
        standard
    });
    let yardstick = finder.yardstick(standard);
    let mut waiting: Vec<(Entry, Distance)> = Vec::new();
    for entry in unplayed(finder, pairs, &Mix::all(pairs)) {
        let distance = yardstick.distance(&entry);
        waiting.push((entry, distance));
    }

    // The exact start hand goes first: once a good deck is known, it rules most others out unplayed.
    let mut played = Vec::new();
    while let Some((mut entry, mut distance)) = take_nearest(&mut waiting) {
        let mix = entry.mix;
        let stands_a_chance = |distance: &Distance| mix.is_landmark() || distance.shifted(-BEYOND_DOUBT) <= to_beat;
        let counts = entry.measures.len();
        for (games, index) in GAMES.into_iter().flat_map(|games| (0..counts).map(move |index| (games, index))) {
            if !stands_a_chance(&distance) {
                break;
            }
            if mix == Mix::STANDARD {
                entry.measures[index].clone_from(&standard.measures[index]);
            } else {
                play(finder, mix, &mut entry.measures[index], games);
            }
            distance = yardstick.distance(&entry);
        }
        if stands_a_chance(&distance) {
            to_beat = to_beat.min(distance.shifted(BEYOND_DOUBT));
            played.push((entry, distance));
        }
    }

    let mut contenders = Vec::new();
    while let Some((entry, distance)) = take_nearest(&mut played) {
        if entry.mix.is_landmark() || (contenders.len() < MOST_CONTENDERS && distance.shifted(-BEYOND_DOUBT) <= to_beat)
        {
            contenders.push(entry);
        }
    }
    contenders
}

/// Decks of one size with their start hands, which differ only in how often each term of one sum counts.
fn unplayed(finder: &Finder, pairs: usize, mixes: &[Mix]) -> Vec<Entry> {
    let cards = 2 * pairs + 1;
    let mut entries: Vec<Entry> = mixes.iter().map(|mix| Entry { mix: *mix, measures: Vec::new() }).collect();
    for players in finder.players.clone() {
        let keeping = |copies| if copies < cards { to_float(&chance_of_keeping(copies, cards, players)) } else { 0.0 };
        let keeping = COPIES.map(keeping);
        for Entry { mix, measures } in &mut entries {
            let joker = 1.0 / players as f64;
            let start_hand =
                mix.0.iter().zip(keeping).fold(joker, |hand, (ranks, keeping)| hand + *ranks as f64 * keeping);
            measures.push(Measure { players, start_hand, stage: Stage::Screen, lengths: Histogram::default() });
        }
    }
    entries
}

fn play(finder: &Finder, mix: Mix, measure: &mut Measure, trials: u64) {
    let heat = Heat { stage: Stage::Screen, mix, players: measure.players };
    measure.lengths = finder.play(heat, Block { index: trials, trials });
}
