//! Plays the game.
//!
//! The walker follows the program as it stands, and is the definition of what a play does. The machine runs the same
//! program compiled to typed code over machine integers. It hands the walker each step that it has no code for, and
//! gives up on a play that overflows or faults, which the walker then plays again from the same stream.

mod code;
mod compiler;
mod counts;
mod machine;
mod paths;
mod stream;
mod tally;
mod walker;
mod watch;

use std::ops::Range;

pub use self::counts::{Counts, Kind};
use self::machine::{Machine, Outcome};
pub use self::paths::{Path, Paths};
use self::stream::Streams;
use self::tally::Counter;
pub use self::tally::{Fault, Tally};
use self::walker::{Stop, Walker};
use self::watch::Log;
pub use self::watch::{Decision, End, Entry, Event, Fate, ThrownDie, Watch};
use crate::{Policy, Program, limits};

pub struct Simulator {
    walker: Walker,
    machine: Option<Machine>,
}

impl Simulator {
    /// A program that chooses needs a policy, unless it is only watched with the reader's own choices.
    pub fn new(program: &Program, policy: Option<&Policy>) -> Self {
        Self { machine: compiler::compile(program).map(Machine::new), ..Self::plain(program, policy) }
    }

    /// A simulator that compiles nothing. It gives the same numbers more slowly, which is how the machine is tested.
    pub fn plain(program: &Program, policy: Option<&Policy>) -> Self {
        Self { walker: Walker::new(program.clone(), policy.cloned().unwrap_or_default()), machine: None }
    }

    /// How many of the program's steps are not compiled.
    pub fn walked_steps(&self) -> usize {
        self.machine.as_ref().map_or(self.walker.program.steps.len(), Machine::walked_steps)
    }

    /// Plays in order. It stops at a fault, or after the play that brings the steps to `budget`; [`Tally::plays`] says
    /// how far it came.
    pub fn run(&mut self, seed: u64, plays: Range<u64>, budget: u64) -> Tally {
        let streams = Streams::new(seed);
        let walker = &mut self.walker;
        let mut counter = Counter::new(&walker.program, self.machine.as_ref().map(|machine| &machine.code));
        let mut play = plays.start;
        while play < plays.end {
            let stream = streams.play(play);
            let (outcome, steps) = match &mut self.machine {
                Some(machine) => machine.play(stream, walker),
                None => (Outcome::GaveUp, 0),
            };
            let sound = match (outcome, &self.machine) {
                (Outcome::Finished, Some(machine)) => counter.finished(play, steps.into(), Some(machine), walker),
                (Outcome::Discarded, _) => counter.discarded(steps.into()),
                (Outcome::TooLong(step), _) => {
                    counter.failed(play, walker.program.steps[step as usize].fault(walker::too_long()))
                }
                _ => match walker.play(stream) {
                    Ok(()) => counter.finished(play, walker.steps, None, walker),
                    Err(Stop::Discarded) => counter.discarded(walker.steps),
                    Err(stop) => counter.failed(play, walker.fault(stop)),
                },
            };
            if !sound || counter.steps() >= budget {
                break;
            }
            play += 1;
        }
        counter.into_tally()
    }

    /// How many plays of seed 0 end within so many steps in all, before any fault. Each choice is made at random, so
    /// it needs no policy.
    pub fn pilot(&mut self, most_steps: u64) -> u64 {
        let (streams, walker) = (Streams::new(0), &mut self.walker);
        let (mut plays, mut left) = (0, most_steps);
        walker.guesses = true;
        loop {
            walker.most_steps = left.min(limits::STEPS);
            let stream = streams.play(plays);
            let steps = match self.machine.as_mut().map(|machine| machine.play(stream, walker)) {
                Some((Outcome::Finished | Outcome::Discarded, steps)) => steps.into(),
                Some((Outcome::TooLong(_), _)) => break,
                _ if matches!(walker.play(stream), Ok(()) | Err(Stop::Discarded)) => walker.steps,
                _ => break,
            };
            let Some(rest) = left.checked_sub(steps.max(1)) else { break };
            (plays, left) = (plays + 1, rest);
        }
        (walker.guesses, walker.most_steps) = (false, limits::STEPS);
        plays
    }

    /// What one play plots, within [`limits::PLOT_STEPS`].
    pub fn paths(&mut self, seed: u64, play: u64) -> Paths {
        let walker = &mut self.walker;
        (walker.paths, walker.most_steps) = (Some(Paths::default()), limits::PLOT_STEPS);
        let outcome = walker.play(Streams::new(seed).play(play));
        walker.most_steps = limits::STEPS;
        let mut paths = walker.paths.take().unwrap_or_default();
        paths.discarded = matches!(outcome, Err(Stop::Discarded));
        paths.finished = outcome.is_ok();
        paths
    }

    /// One play, line by line, for at most about `most_steps`. With `choices`, the positions of the options that the
    /// reader has taken so far, the policy is not asked, and the play stops at the first decision that is still open.
    pub fn watch(&mut self, seed: u64, play: u64, choices: Option<&[usize]>, most_steps: u64) -> Watch {
        let walker = &mut self.walker;
        (walker.log, walker.most_steps) = (Some(Log::new(choices)), most_steps.min(limits::STEPS));
        let end = match walker.play(Streams::new(seed).play(play)) {
            Ok(()) => {
                let mut outputs = walker.slots[walker.program.variables.len()..].iter().flatten().cloned();
                let results = outputs.by_ref().take(walker.program.results.len()).collect();
                End::Finished { results, objective: outputs.next().and_then(|objective| objective.number().ok()) }
            }
            Err(Stop::Discarded) => End::Discarded { line: walker.step().line },
            Err(Stop::Open(options)) => {
                End::Open { site: walker.at, line: walker.step().line, options, slots: walker.variables() }
            }
            Err(Stop::TooLong) if most_steps < limits::STEPS => End::Unfinished,
            Err(stop) => End::Fault(walker.fault(stop)),
        };
        walker.most_steps = limits::STEPS;
        walker.log.take().unwrap_or_default().into_watch(end)
    }
}
