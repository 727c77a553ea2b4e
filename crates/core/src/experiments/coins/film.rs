//! A stretch of the first run, kept as a fixed number of frames however long it is.

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::rule::{Balance, Seat};
use super::setup::Setup;

const MOST_STEPS: u64 = 500;
/// Each frame of a crowd costs a sort.
const MOST_STEPS_OF_A_CROWD: u64 = 200;
/// The percentiles that stand for a crowd.
pub const PERCENTILES: [usize; 7] = [0, 10, 25, 50, 75, 90, 100];

/// From the state after one trial to the state after another.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub from: u64,
    pub to: u64,
}

impl Window {
    pub fn length(self) -> u64 {
        self.to - self.from
    }

    /// How many frames follow the first.
    pub fn steps(self, setup: &Setup) -> u64 {
        self.length().min(if setup.is_crowd() { MOST_STEPS_OF_A_CROWD } else { MOST_STEPS })
    }

    /// The trial that a frame shows, if the film is that long.
    pub fn trial_of(self, frame: u64, setup: &Setup) -> Option<u64> {
        let steps = self.steps(setup);
        (frame <= steps).then(|| self.from + self.length() * frame / steps)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Frame {
    pub trial: u64,
    /// The giver and the receiver in that trial.
    pub pair: Option<[Seat; 2]>,
    /// Each player's, or a crowd's [`PERCENTILES`].
    pub balances: Vec<Balance>,
    /// Each player's lowest and highest since the frame before.
    pub ranges: Vec<[Balance; 2]>,
}

impl Frame {
    pub fn take(game: &mut Game, setup: &Setup, is_first: bool) -> Self {
        let pair = game.last_throw().map(|throw| [throw.giver, throw.receiver]);
        let state = &mut game.state;
        let (balances, mut ranges) = if setup.is_crowd() {
            let sorted = state.sorted_balances();
            (PERCENTILES.map(|percent| percentile(&sorted, percent)).to_vec(), Vec::new())
        } else {
            (state.balances.clone(), state.balances.iter().map(|balance| [*balance; 2]).collect())
        };
        if is_first {
            state.ranges.clone_from(&ranges);
        } else {
            std::mem::swap(&mut state.ranges, &mut ranges);
        }
        Self { trial: state.trial, pair, balances, ranges }
    }
}

/// The value whose rank is nearest to `percent` of the way along.
pub fn percentile(sorted: &[i64], percent: usize) -> i64 {
    sorted[((sorted.len() - 1) * percent + 50) / 100]
}
