//! Hands out the work, and keeps what comes back.

use serde::{Deserialize, Serialize};

use super::candidate::{Batch, Candidate};
use super::search::Search;
use super::setup::Setup;
use super::{findings, screen};
use crate::blocks::Block;
use crate::experiment::Experiment;
use crate::experiments::old_maid::histogram::Histogram;
use crate::report::Findings;
use crate::{Refusal, Values};

#[derive(Serialize, Deserialize)]
pub enum Task {
    /// All decks with this many pairs, of which only those that may beat a distance are of interest.
    Screen {
        pairs: usize,
        to_beat: f64,
    },
    Play(Batch, Block),
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Screened(usize, Vec<Candidate>),
    Played(Batch, Histogram),
}

impl Experiment for Setup {
    type Task = Task;
    type Outcome = Outcome;
    type Tally = Search;

    fn new(values: &Values) -> Result<Self, Refusal> {
        Self::read(values)
    }

    fn tally(&self) -> Search {
        Search::new()
    }

    fn next_task(&self, search: &mut Search) -> Option<Task> {
        match search.next_block() {
            Some((batch, block)) => Some(Task::Play(batch, block)),
            None => search.next_size().map(|(pairs, to_beat)| Task::Screen { pairs, to_beat }),
        }
    }

    fn work(&self, task: Task) -> Outcome {
        match task {
            Task::Screen { pairs, to_beat } => Outcome::Screened(pairs, screen::contenders(self, pairs, to_beat)),
            Task::Play(batch, block) => Outcome::Played(batch, self.play(batch, block)),
        }
    }

    fn absorb(&self, search: &mut Search, outcome: Outcome) {
        match outcome {
            Outcome::Screened(pairs, contenders) => search.add_contenders(self, pairs, contenders),
            Outcome::Played(batch, lengths) => search.add_games(self, batch, &lengths),
        }
    }

    fn progress(&self, search: &Search) -> f64 {
        search.progress(self)
    }

    fn findings(&self, search: &Search) -> Findings {
        findings::findings(self, search)
    }
}
