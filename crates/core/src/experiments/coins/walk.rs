//! A run on its way, played a leg at a time, with stops to film and measure it.

use serde::{Deserialize, Serialize};

use super::film::{Frame, Window};
use super::game::{Game, State};
use super::rule::Rule;
use super::setup::Setup;
use super::survey::{Log, Survey};

/// Work is counted in steps. One is about a trial of the fastest kernel.
pub type Steps = u64;

const SHORTEST_LEG: Steps = 3 << 19;
const LONGEST_LEG: Steps = 1 << 23;

#[derive(Clone, Serialize, Deserialize)]
pub struct Walk {
    pub run: u64,
    pub state: State,
    /// A replay, which measures nothing, has none.
    pub log: Option<Log>,
    film: Option<Window>,
    frames_taken: u64,
}

/// What some legs have brought.
#[derive(Default, Serialize, Deserialize)]
pub struct Harvest {
    pub trials: u64,
    pub frames: Vec<Frame>,
    pub survey: Survey,
}

impl Walk {
    pub fn new(setup: &Setup, run: u64) -> Self {
        let film = (run == 0 && !setup.figures_only).then(|| setup.whole_run());
        Self { run, state: State::new(setup), log: Some(Log::default()), film, frames_taken: 0 }
    }

    /// Films a stretch of the first run again, from a checkpoint at or before its start.
    pub fn replay(checkpoint: State, window: Window) -> Self {
        Self { run: 0, state: checkpoint, log: None, film: Some(window), frames_taken: 0 }
    }

    pub fn is_over(&self, setup: &Setup) -> bool {
        next_frame(self.film, self.frames_taken, setup).or(next_mark(self.log.as_ref(), setup)).is_none()
    }

    /// Early legs are short, for a quick first chart. Later ones are long, as each hand-over idles the run.
    pub fn next_leg(&self, setup: &Setup) -> Steps {
        (self.state.trial * trial_cost(setup)).clamp(SHORTEST_LEG, LONGEST_LEG)
    }

    /// Plays until the walk is over or the `budget` is spent.
    pub fn play(self, setup: &Setup, mut budget: Steps, harvest: &mut Harvest) -> Self {
        let Self { run, state, mut log, film, mut frames_taken } = self;
        let mut game = Game::resume(setup, run, state);
        while budget > 0 {
            let (frame, mark) = (next_frame(film, frames_taken, setup), next_mark(log.as_ref(), setup));
            let Some(stop) = frame.into_iter().chain(mark).min() else { break };
            let trials = (stop - game.state.trial).min(budget.div_ceil(trial_cost(setup)));
            game.advance(game.state.trial + trials);
            harvest.trials += trials;
            budget = budget.saturating_sub(trials * trial_cost(setup) + stop_cost(setup));
            if frame == Some(game.state.trial) {
                harvest.frames.push(Frame::take(&mut game, setup, frames_taken == 0));
                frames_taken += 1;
            }
            if let Some(log) = log.as_mut().filter(|_| mark == Some(game.state.trial)) {
                harvest.survey.mark(setup, run, &game.state, log);
            }
        }
        Self { run, state: game.state, log, film, frames_taken }
    }
}

fn next_frame(film: Option<Window>, taken: u64, setup: &Setup) -> Option<u64> {
    film?.trial_of(taken, setup)
}

fn next_mark(log: Option<&Log>, setup: &Setup) -> Option<u64> {
    setup.marks.get(log?.curve.len()).copied()
}

/// How many whole runs make one task. None do, where a single run takes several legs.
pub fn runs_in_a_task(setup: &Setup) -> u64 {
    const SETTING_OUT: Steps = 8_000;
    let run = SETTING_OUT + setup.trials * trial_cost(setup) + setup.marks.len() as u64 * stop_cost(setup);
    2 * SHORTEST_LEG / run
}

fn trial_cost(setup: &Setup) -> Steps {
    match setup.rule {
        _ if setup.floor_in_lanes().is_some() => 1,
        Rule::Coin { .. } => 4,
        _ if setup.tax.is_some() => 12,
        _ => 8,
    }
}

fn stop_cost(setup: &Setup) -> Steps {
    400 + 16 * setup.players as u64
}
