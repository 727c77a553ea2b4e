//! The stages of the search. Each waits for the whole of the one before, so no choice depends on timing.

use super::distance::{BEYOND_DOUBT, Distance, take_nearest};
use super::entry::{Entry, Stage};
use super::mix::Mix;
use super::{Finder, Heat, Outcome, Task};
use crate::blocks::Blocks;
use crate::experiments::old_maid::games;

const REFINING_GAMES: u64 = 4_000;
/// Every deck is measured against the standard, so its error counts the most.
const STANDARD_REFINING_GAMES: u64 = 20_000;

pub struct Search {
    /// The contenders by their number of pairs.
    sizes: Vec<Vec<Entry>>,
    stage: Stage,
    /// Both are handed out from the end.
    unscreened: Vec<usize>,
    heats: Vec<(Heat, Blocks)>,
    /// A distance that a deck smaller than all the unscreened ones surely achieves.
    to_beat: f64,
    /// Of the present stage.
    tasks: u64,
    tasks_done: u64,
}

/// A deck with its distance.
pub type Placed<'a> = (&'a Entry, Distance);

impl Search {
    pub fn new() -> Self {
        // The standard's size goes first, as nothing can be placed without it.
        let standard = Mix::STANDARD.pairs();
        Self {
            sizes: vec![Vec::new(); standard + 1],
            stage: Stage::Screen,
            unscreened: (1..standard).rev().chain([standard]).collect(),
            to_beat: f64::INFINITY,
            heats: Vec::new(),
            tasks: standard as u64,
            tasks_done: 0,
        }
    }

    pub fn next_task(&mut self) -> Option<Task> {
        while let Some((heat, blocks)) = self.heats.last_mut() {
            match blocks.next() {
                Some(block) => return Some(Task::Play(*heat, block)),
                None => self.heats.pop(),
            };
        }
        self.unscreened.pop().map(|pairs| Task::Screen { pairs, to_beat: self.to_beat })
    }

    pub fn absorb(&mut self, finder: &Finder, outcome: Outcome) {
        match outcome {
            Outcome::Screened(pairs, contenders) => self.sizes[pairs] = contenders,
            Outcome::Played(Heat { stage, mix, players }, lengths) => {
                let entry = self.sizes[mix.pairs()].iter_mut().find(|entry| entry.mix == mix);
                entry.expect("only contenders play").record(stage, players, &lengths);
            }
        }
        self.tasks_done += 1;
        if self.is_done() {
            self.start_round(finder);
        }
    }

    pub fn is_done(&self) -> bool {
        self.tasks_done == self.tasks
    }

    pub fn progress(&self, finder: &Finder) -> f64 {
        let tasks = if self.stage == Stage::Screen { finder.most_pairs() as u64 } else { self.tasks };
        (f64::from(self.stage as u8) + self.tasks_done as f64 / tasks as f64) / 3.0
    }

    pub fn standard(&self) -> Option<&Entry> {
        self.sizes[Mix::STANDARD.pairs()].iter().find(|entry| entry.mix == Mix::STANDARD)
    }

    /// The contenders of each size, from the smallest, each size from its nearest.
    pub fn standings(&self, finder: &Finder) -> Vec<Placed<'_>> {
        let Some(yardstick) = self.standard().map(|standard| finder.yardstick(standard)) else { return Vec::new() };
        let mut standings = Vec::new();
        for size in &self.sizes {
            let mut placed: Vec<Placed> = size.iter().map(|entry| (entry, yardstick.distance(entry))).collect();
            standings.extend(std::iter::from_fn(|| take_nearest(&mut placed)));
        }
        standings
    }

    /// A deck that is surely further than a smaller one is neither the answer nor on the front.
    fn drop_the_beaten(&mut self, finder: &Finder) {
        let yardstick = finder.yardstick(self.standard().expect("the standard deck is a landmark"));
        let mut to_beat = f64::INFINITY;
        for size in &mut self.sizes {
            size.retain(|entry| {
                let distance = yardstick.distance(entry);
                to_beat = to_beat.min(distance.shifted(BEYOND_DOUBT));
                entry.mix.is_landmark() || distance.shifted(-BEYOND_DOUBT) <= to_beat
            });
        }
        self.to_beat = to_beat;
    }

    /// Queues the next round's games, if there is one.
    fn start_round(&mut self, finder: &Finder) {
        if self.stage == Stage::Screen {
            self.drop_the_beaten(finder);
        }
        if self.sizes.len() <= finder.most_pairs() {
            // Decks larger than the standard are many, so they wait until there is a distance to beat.
            self.unscreened.extend((self.sizes.len()..=finder.most_pairs()).rev());
            self.sizes.resize(finder.most_pairs() + 1, Vec::new());
            self.tasks += self.unscreened.len() as u64;
            return;
        }
        let (stage, mut mixes) = match self.stage {
            Stage::Screen => (Stage::Refine, self.sizes.iter().flatten().map(|entry| entry.mix).collect()),
            Stage::Refine | Stage::Confirm => (Stage::Confirm, unconfirmed(&self.standings(finder), finder.tolerance)),
        };
        if self.stage == Stage::Refine && !mixes.contains(&Mix::STANDARD) {
            mixes.push(Mix::STANDARD);
        }
        if self.stage != stage {
            (self.stage, self.tasks, self.tasks_done) = (stage, 0, 0);
        }
        for mix in mixes {
            let trials = match stage {
                Stage::Confirm => finder.trials,
                _ if mix == Mix::STANDARD => STANDARD_REFINING_GAMES,
                _ => REFINING_GAMES,
            };
            for players in finder.players.clone() {
                let size = games::per_block(&mix.rules(players));
                self.heats.push((Heat { stage, mix, players }, Blocks::new(trials, size)));
                self.tasks += trials.div_ceil(size);
            }
        }
    }
}

/// The smallest deck within the tolerance, the nearer on a tie, or else the nearest of all.
pub fn answer<'a>(standings: &'a [Placed<'a>], tolerance: f64) -> Option<&'a Placed<'a>> {
    let nearest = || standings.iter().min_by(|one, other| one.1.value().total_cmp(&other.1.value()));
    standings.iter().find(|(_, distance)| distance.value() <= tolerance).or_else(nearest)
}

/// The answer as it stands and the decks that could yet take its place, where they have had no fresh games.
fn unconfirmed(standings: &[Placed], tolerance: f64) -> Vec<Mix> {
    let (answer, answers_distance) = answer(standings, tolerance).expect("the standard deck is always placed");
    let fits = answers_distance.value() <= tolerance;
    let could_win = |(entry, distance): &&Placed| {
        let at_best = distance.shifted(-BEYOND_DOUBT);
        match entry.mix.cards().cmp(&answer.mix.cards()) {
            std::cmp::Ordering::Less if fits => at_best <= tolerance,
            std::cmp::Ordering::Greater if fits => false,
            _ => at_best <= answers_distance.value(),
        }
    };
    standings.iter().filter(could_win).filter(|(entry, _)| !entry.is_confirmed()).map(|(entry, _)| entry.mix).collect()
}
