//! The tasks of a run, and the order in which they are handed out.

use serde::{Deserialize, Serialize};

use super::limit::Limit;
use super::record::{REPLICATES, Record};
use super::simulation::Simulation;
use super::theory::Theory;
use super::{Metagame, Mix, Strategy, nash};
use crate::Values;
use crate::experiment::Experiment;
use crate::random::Stream;
use crate::report::{Exact, Findings};

/// About the cost of one task, in picks among four dice: a few milliseconds.
const BLOCK_COST: u64 = 6_000_000;
/// The run that is drawn and whose means are reported. The others only show how much such means vary.
const SHOWN: usize = 0;

#[derive(Serialize, Deserialize)]
pub enum Task {
    Play(Vec<Checkpoint>),
    Theory,
    Nash,
    Rivals,
}

#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    run: usize,
    played: u64,
    latest: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Played(Vec<(usize, Record)>),
    Theory(Theory),
    Nash(Option<Vec<[Exact; 2]>>),
    Rivals(Vec<Limit>),
}

pub struct Tally {
    /// The solutions not yet handed out, last first.
    unsolved: Vec<Task>,
    runs: Vec<Record>,
    /// Whether each run has a block out.
    is_out: Vec<bool>,
    pub theory: Option<Theory>,
    /// Each die's range. `Some(None)` is out of reach.
    pub nash: Option<Option<Vec<[Exact; 2]>>>,
    /// The limit of each of [`Strategy::ALL`] on its own.
    pub rivals: Vec<Limit>,
}

impl Tally {
    pub fn shown(&self) -> &Record {
        &self.runs[SHOWN]
    }

    /// Empty where the shown run is long enough to be its own yardstick.
    pub fn further_runs(&self) -> &[Record] {
        &self.runs[SHOWN + 1..]
    }

    fn add_runs(&mut self, metagame: &Metagame, runs: usize) {
        for _ in 0..runs {
            self.runs.push(Record::new(metagame.schedule, 0, vec![0; metagame.set.count()]));
            self.is_out.push(false);
        }
    }
}

impl Experiment for Metagame {
    type Task = Task;
    type Outcome = Outcome;
    type Tally = Tally;

    fn new(values: &Values) -> Result<Self, crate::Refusal> {
        Self::read(values)
    }

    fn tally(&self) -> Tally {
        let wanted = [(Task::Rivals, !self.figures_only), (Task::Nash, self.is_exact), (Task::Theory, true)];
        let mut tally = Tally {
            unsolved: wanted.into_iter().filter_map(|(task, is_wanted)| is_wanted.then_some(task)).collect(),
            runs: Vec::new(),
            is_out: Vec::new(),
            theory: None,
            nash: (!self.is_exact).then_some(None),
            rivals: Vec::new(),
        };
        tally.add_runs(self, 1);
        tally
    }

    fn next_task(&self, tally: &mut Tally) -> Option<Task> {
        let has_begun = tally.is_out[SHOWN] || tally.shown().played > 0;
        if has_begun && let Some(task) = tally.unsolved.pop() {
            return Some(task);
        }
        // Short runs travel together, as a message costs more than they do.
        let together = (self.block_length() / self.schedule.sets).max(1) as usize;
        let mut checkpoints = Vec::new();
        for (run, (record, is_out)) in tally.runs.iter().zip(&mut tally.is_out).enumerate() {
            if !*is_out && record.played < self.schedule.sets && checkpoints.len() < together {
                *is_out = true;
                checkpoints.push(Checkpoint { run, played: record.played, latest: record.latest.clone() });
            }
        }
        (!checkpoints.is_empty()).then_some(Task::Play(checkpoints))
    }

    fn work(&self, task: Task) -> Outcome {
        match task {
            Task::Play(checkpoints) => {
                Outcome::Played(checkpoints.into_iter().map(|from| (from.run, self.play_block(from))).collect())
            }
            Task::Theory => Outcome::Theory(Theory::of(&self.crowd(&self.mix), &self.turnout, self.schedule.sets)),
            Task::Nash => {
                let ranges = nash::ranges(&self.game().exact_edges(), nash::BUDGET);
                Outcome::Nash(
                    ranges.map(|ranges| ranges.iter().map(|range| range.each_ref().map(Exact::from)).collect()),
                )
            }
            Task::Rivals => {
                Outcome::Rivals(Strategy::ALL.iter().map(|rival| Limit::of(&self.crowd(&Mix::only(*rival)))).collect())
            }
        }
    }

    fn absorb(&self, tally: &mut Tally, outcome: Outcome) {
        match outcome {
            Outcome::Played(records) => {
                for (run, record) in records {
                    tally.runs[run].append(record);
                    tally.is_out[run] = false;
                }
            }
            Outcome::Theory(theory) => {
                if self.schedule.sets > 1 && self.schedule.batch_length() < theory.memory() {
                    tally.add_runs(self, REPLICATES);
                }
                tally.theory = Some(theory);
            }
            Outcome::Nash(ranges) => tally.nash = Some(ranges),
            Outcome::Rivals(rivals) => tally.rivals = rivals,
        }
    }

    fn progress(&self, tally: &Tally) -> f64 {
        // Until the theory is back, it is not known whether further runs are needed.
        let runs = if tally.theory.is_some() { tally.runs.len() } else { 1 + REPLICATES };
        tally.runs.iter().map(|record| record.played as f64).sum::<f64>() / (runs as f64 * self.schedule.sets as f64)
    }

    fn findings(&self, tally: &Tally) -> Findings {
        super::findings::of(self, tally)
    }
}

impl Metagame {
    /// The sets that share one stream. It does not depend on `sets`, so a longer run continues a shorter one.
    fn block_length(&self) -> u64 {
        let (dice, groups) = (self.set.count() as u64, self.turnout.heads.len() as u64);
        let set_cost = self.turnout.picks() * (dice + 4) / 8 + 4 * dice * dice + groups * (200 + 20 * dice);
        (BLOCK_COST / set_cost).max(1)
    }

    fn play_block(&self, Checkpoint { run, played, latest }: Checkpoint) -> Record {
        let mut stream = Stream::new(self.seed, [0, run as u64, played / self.block_length()]);
        let mut simulation = Simulation::new(self.game(), self.habits, &self.turnout);
        let (mut usage, picks) = (vec![0.0; latest.len()], self.turnout.picks() as f64);
        let mut record = Record::new(self.schedule, played, latest);
        for _ in 0..self.block_length().min(self.schedule.sets - played) {
            simulation.play_set(&mut stream, &mut record.latest);
            usage.iter_mut().zip(&record.latest).for_each(|(usage, count)| *usage = *count as f64 / picks);
            record.add_latest(self.schedule, (run == SHOWN).then_some(&usage));
        }
        record
    }
}
