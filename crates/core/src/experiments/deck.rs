//! The deck finder: the fewest cards that play Old Maid like the standard deck.

mod charts;
mod distance;
mod entry;
mod findings;
mod mix;
mod players;
mod recipe;
mod screen;
mod search;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use self::distance::Yardstick;
use self::entry::{Entry, Stage};
use self::mix::Mix;
use self::search::Search;
use super::old_maid::games::Games;
use super::old_maid::histogram::Histogram;
use crate::blocks::Block;
use crate::experiment::{Declaration, Experiment, Preset, prepare};
use crate::fraction::to_float;
use crate::param::{Kind, Range, Role, Syntax};
use crate::random::Stream;
use crate::report::Findings;
use crate::{Param, Refusal, Values};

pub static DECLARATION: Declaration = Declaration {
    name: "deck",
    params: &[
        Param::new("players", Kind::Text(Syntax { tidy: players::tidy, repeated: false }), "4"),
        Param::new("tolerance", Range::share(0, 1).linear(0.02, 0.5, 0.01), "0.15"),
        Param::new(
            "turns",
            Range::amount(1, 10_000).or_word(&["standard", "標準"]).linear(5.0, 150.0, 1.0),
            "standard",
        ),
        Param::new("trials", Range::count(1, 100_000_000).log(1e3, 1e6), "100000").role(Role::More),
    ],
    presets: &[
        Preset { group: "further", name: "four", fragment: "tolerance=0.1" },
        Preset { group: "further", name: "party", fragment: "players=3..7&tolerance=0.2" },
        Preset { group: "further", name: "short", fragment: "players=5&turns=35&tolerance=0.25" },
        Preset { group: "further", name: "long", fragment: "players=3&turns=24" },
    ],
    traces: false,
    borrows: &["old-maid"],
    prepare: prepare::<Finder>,
};

/// The pairs in two packs. A longer game than the standard one may need more cards than it has.
const MOST_PAIRS: usize = 52;

struct Finder {
    seed: u64,
    players: RangeInclusive<usize>,
    tolerance: f64,
    /// The length wanted in place of the standard deck's.
    turns: Option<f64>,
    /// Games for each deck and player count in the last stage.
    trials: u64,
    figures_only: bool,
    /// The standard deck as every screening sees it.
    standard: OnceCell<Entry>,
}

#[derive(Serialize, Deserialize)]
enum Task {
    /// All decks with this many pairs, of which only those that may beat a distance are of interest.
    Screen {
        pairs: usize,
        to_beat: f64,
    },
    Play(Heat, Block),
}

/// One deck's games at one size of table in one stage.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Heat {
    stage: Stage,
    mix: Mix,
    players: usize,
}

#[derive(Serialize, Deserialize)]
enum Outcome {
    Screened(usize, Vec<Entry>),
    Played(Heat, Histogram),
}

impl Finder {
    fn most_pairs(&self) -> usize {
        if self.turns.is_some() { MOST_PAIRS } else { Mix::STANDARD.pairs() }
    }

    fn yardstick(&self, standard: &Entry) -> Yardstick {
        Yardstick::new(standard, self.turns)
    }

    /// The lengths of some games. No two heats share a stream, so each stage plays fresh games.
    fn play(&self, Heat { stage, mix, players }: Heat, block: Block) -> Histogram {
        let stream = Stream::new(self.seed, [(stage as u64) << 8 | players as u64, mix.code(), block.index]);
        Games::play(&mix.rules(players), block.trials, stream).turns
    }
}

impl Experiment for Finder {
    type Task = Task;
    type Outcome = Outcome;
    type Tally = Search;

    fn new(values: &Values) -> Result<Self, Refusal> {
        Ok(Self {
            seed: values.seed(),
            players: players::read(values.text("players"))?,
            tolerance: to_float(&values.number("tolerance")),
            turns: values.number_or_word("turns").as_ref().map(to_float),
            trials: values.count("trials"),
            figures_only: values.figures_only,
            standard: OnceCell::new(),
        })
    }

    fn tally(&self) -> Search {
        Search::new()
    }

    fn next_task(&self, search: &mut Search) -> Option<Task> {
        search.next_task()
    }

    fn work(&self, task: Task) -> Outcome {
        match task {
            Task::Screen { pairs, to_beat } => Outcome::Screened(pairs, screen::contenders(self, pairs, to_beat)),
            Task::Play(heat, block) => Outcome::Played(heat, self.play(heat, block)),
        }
    }

    fn absorb(&self, search: &mut Search, outcome: Outcome) {
        search.absorb(self, outcome);
    }

    fn progress(&self, search: &Search) -> f64 {
        search.progress(self)
    }

    fn findings(&self, search: &Search) -> Findings {
        findings::findings(self, search)
    }
}
