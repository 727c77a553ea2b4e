//! Hands out the work, and keeps what comes back.

use serde::{Deserialize, Serialize};

use super::film::Frame;
use super::game::State;
use super::setup::Setup;
use super::survey::Survey;
use super::theory::Theory;
use super::walk::{Harvest, Steps, Walk, runs_in_a_task};

/// The checkpoints of the first run hold about this many balances in all.
const CHECKPOINT_BALANCES: u64 = 200_000;
const MOST_CHECKPOINTS: u64 = 1_000;

#[derive(Serialize, Deserialize)]
pub enum Task {
    Theory,
    /// The next leg of a long run, or of the first.
    Leg(Box<Walk>),
    /// Short runs, each from start to end.
    Runs {
        first: u64,
        count: u64,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Theory(Box<Theory>),
    Played(Box<Harvest>, Option<Box<Walk>>),
}

impl Task {
    pub fn work(self, setup: &Setup) -> Outcome {
        let mut harvest = Box::<Harvest>::default();
        let walk = match self {
            Self::Theory => return Outcome::Theory(Box::new(Theory::new(setup))),
            Self::Leg(walk) => {
                let budget = walk.next_leg(setup);
                Some(Box::new(walk.play(setup, budget, &mut harvest)))
            }
            Self::Runs { first, count } => {
                for run in first..first + count {
                    Walk::new(setup, run).play(setup, Steps::MAX, &mut harvest);
                }
                None
            }
        };
        Outcome::Played(harvest, walk)
    }
}

pub struct Tally {
    pub theory: Option<Box<Theory>>,
    pub survey: Survey,
    /// The first run, as far as it has come.
    pub first: Walk,
    /// The first run from its start.
    pub film: Vec<Frame>,
    pub zoomed_film: Vec<Frame>,
    checkpoints: Vec<State>,
    /// Walks between two legs. They go before new runs, so there are never more than workers.
    waiting: Vec<Walk>,
    runs_started: u64,
    theory_started: bool,
    replay_started: bool,
    trials_played: u64,
}

impl Tally {
    pub fn new(setup: &Setup) -> Self {
        let first = Walk::new(setup, 0);
        Self {
            theory: None,
            survey: Survey::default(),
            checkpoints: vec![first.state.clone()],
            first,
            film: Vec::new(),
            zoomed_film: Vec::new(),
            waiting: Vec::new(),
            runs_started: 0,
            theory_started: false,
            replay_started: false,
            trials_played: 0,
        }
    }

    /// Another zoom changes nothing else.
    pub fn without_zoom(self) -> Self {
        Self { zoomed_film: Vec::new(), replay_started: false, ..self }
    }

    pub fn next_task(&mut self, setup: &Setup) -> Option<Task> {
        if self.runs_started > 0 && !std::mem::replace(&mut self.theory_started, true) {
            return Some(Task::Theory);
        }
        if let Some(walk) = self.start_replay(setup).or_else(|| self.waiting.pop()) {
            return Some(Task::Leg(Box::new(walk)));
        }
        let first = self.runs_started;
        if first == setup.runs {
            return None;
        }
        let count = if first == 0 { 0 } else { runs_in_a_task(setup).min(setup.runs - first) };
        self.runs_started += count.max(1);
        Some(if count == 0 { Task::Leg(Box::new(Walk::new(setup, first))) } else { Task::Runs { first, count } })
    }

    /// The zoom's replay, once the first run has left the nearest checkpoint that it ever will.
    fn start_replay(&mut self, setup: &Setup) -> Option<Walk> {
        let window = setup.zoom().filter(|window| !self.replay_started && self.first.state.trial >= window.from)?;
        self.replay_started = true;
        let checkpoint = self.checkpoints.iter().rfind(|checkpoint| checkpoint.trial <= window.from)?;
        Some(Walk::replay(checkpoint.clone(), window))
    }

    pub fn absorb(&mut self, setup: &Setup, outcome: Outcome) {
        let (harvest, walk) = match outcome {
            Outcome::Theory(theory) => return self.theory = Some(theory),
            Outcome::Played(harvest, walk) => (*harvest, walk.map(|walk| *walk)),
        };
        if walk.as_ref().is_some_and(|walk| walk.log.is_none()) {
            self.zoomed_film.extend(harvest.frames);
        } else {
            self.trials_played += harvest.trials;
            self.film.extend(harvest.frames);
            self.survey.merge(harvest.survey);
        }
        let Some(walk) = walk else { return };
        if walk.run == 0 && walk.log.is_some() {
            self.keep_checkpoint(setup, &walk.state);
            self.first = walk.clone();
        }
        if !walk.is_over(setup) {
            // The chart waits for the first run, so that goes to the head of the queue.
            self.waiting.insert(if walk.run == 0 { self.waiting.len() } else { 0 }, walk);
        }
    }

    fn keep_checkpoint(&mut self, setup: &Setup, state: &State) {
        let spacing = setup.trials / (CHECKPOINT_BALANCES / setup.players as u64).min(MOST_CHECKPOINTS);
        if !setup.figures_only && self.checkpoints.last().is_none_or(|last| state.trial > last.trial + spacing) {
            self.checkpoints.push(state.clone());
        }
    }

    pub fn progress(&self, setup: &Setup) -> f64 {
        let (replayed, to_replay) = setup.zoom().map_or((0, 0), |window| {
            (self.zoomed_film.last().map_or(0, |frame| frame.trial - window.from), window.length())
        });
        (self.trials_played + replayed) as f64 / (setup.trials * setup.runs + to_replay) as f64
    }
}
