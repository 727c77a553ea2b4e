//! `duel`: every die of a set against every other, and the circles in which they beat each other.

mod charts;
mod close_up;
mod findings;
mod library;
mod pair;
mod record;
mod standings;
#[cfg(test)]
mod tests;
mod thrower;

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use self::close_up::CloseUp;
use self::pair::Pair;
use self::record::{Record, Results, stretches};
use self::standings::Solved;
use self::thrower::Thrower;
use crate::blocks::{Block, Blocks};
use crate::dice::{self, DiceSet, Law, MOST_ROLLS, STEP_BUDGET, Ties};
use crate::experiment::{Declaration, Experiment, prepare};
use crate::param::{Kind, Range, Role};
use crate::random::Stream;
use crate::report::{Findings, Onward};
use crate::{Message, Param, Refusal, Values};

pub static DECLARATION: Declaration = Declaration {
    name: "duel",
    params: &[
        Param::new("die", dice::KIND, "3,3,5,5,7,7\n2,2,4,4,9,9\n1,1,6,6,8,8"),
        Param::new("rolls", Range::count(1, MOST_ROLLS as u64).linear(1.0, 20.0, 1.0), "1"),
        Param::new("ties", Kind::Choice(Ties::NAMES), "draw").role(Role::More),
        Param::new("trials", Range::count(1, 10_000_000_000).log(10.0, 1e8), "100000"),
        Param::new("pair", pair::KIND, "A,B").role(Role::View),
    ],
    presets: library::PRESETS,
    traces: false,
    borrows: &[],
    prepare: prepare::<Duel>,
};

/// The most dice thrown in one run, over all pairs.
const MOST_THROWS: f64 = 1e13;
/// A block is about this many throws of one die against another.
const BLOCK_THROWS: f64 = (1 << 22) as f64;
/// An exact solution of at most this many steps comes sooner than any estimate.
const INSTANT_STEPS: u64 = 100_000;

struct Duel {
    set: DiceSet,
    rolls: u32,
    ties: Ties,
    trials: u64,
    seed: u64,
    /// Each two dice once, the earlier one first.
    pairs: Vec<Pair>,
    /// The pair that the reader asked to look at, which the set may not have.
    asked: Pair,
    block_size: u64,
    exact_steps: u64,
    figures_only: bool,
    /// Checking them reads all the dice again, so it is done once.
    onward: OnceCell<Vec<Onward>>,
}

#[derive(Serialize, Deserialize)]
enum Task {
    Throw { pair: usize, block: Block },
    Solve,
    CloseUp,
}

#[derive(Serialize, Deserialize)]
enum Outcome {
    Thrown { pair: usize, stretches: Vec<(usize, Results)> },
    Solved(Vec<Solved>),
    CloseUp(CloseUp),
}

struct Tally {
    /// Tasks to hand out before any more blocks, the next one last.
    waiting: Vec<Task>,
    blocks: Blocks,
    /// One for each pair, as is `solved`.
    records: Vec<Record>,
    solved: Option<Vec<Solved>>,
    close_up: Option<CloseUp>,
}

impl Duel {
    fn picked(&self) -> Pair {
        if self.asked.0.max(self.asked.1) < self.set.count() { self.asked } else { Pair(0, 1) }
    }

    fn is_solvable(&self) -> bool {
        self.exact_steps <= STEP_BUDGET
    }

    /// One block for every pair, the next one last, so that all estimates grow together.
    fn throws(&self, block: Option<Block>) -> impl Iterator<Item = Task> {
        (0..self.pairs.len()).rev().filter_map(move |pair| Some(Task::Throw { pair, block: block? }))
    }
}

impl Experiment for Duel {
    type Task = Task;
    type Outcome = Outcome;
    type Tally = Tally;

    fn new(values: &Values) -> Result<Self, Refusal> {
        let set = DiceSet::read(values.text("die"));
        let (rolls, trials) = (values.count("rolls") as u32, values.count("trials"));
        let ties = Ties::named(values.text("ties"));
        let pairs: Vec<Pair> = (1..set.count()).flat_map(|b| (0..b).map(move |a| Pair(a, b))).collect();
        let likeliest: Vec<f64> = set.dice().iter().map(|die| die.likeliest()).collect();
        let throws_a_duel = |&Pair(a, b): &Pair| {
            let most_tied = likeliest[a].min(likeliest[b]);
            let attempts = if ties == Ties::Reroll && most_tied < 1.0 { 1.0 / (1.0 - most_tied) } else { 1.0 };
            (set.dice()[a].parts.len() + set.dice()[b].parts.len()) as f64 * f64::from(rolls) * attempts
        };
        let (all, longest) =
            pairs.iter().map(throws_a_duel).fold((0.0, 0.0), |(all, top), one| (all + one, one.max(top)));
        if all * trials as f64 > MOST_THROWS {
            let cause = Message::new("duel.too-much").count("most", (MOST_THROWS / all) as u64);
            return Err(Refusal::new(cause).at("trials"));
        }
        Ok(Self {
            block_size: (2.0 * BLOCK_THROWS / longest) as u64,
            exact_steps: set.steps(rolls),
            asked: Pair::read(values.text("pair"))?,
            seed: values.seed(),
            figures_only: values.figures_only,
            onward: OnceCell::new(),
            set,
            rolls,
            ties,
            trials,
            pairs,
        })
    }

    fn tally(&self) -> Tally {
        let mut blocks = Blocks::new(self.trials, self.block_size);
        let mut waiting = Vec::new();
        waiting.extend((!self.figures_only).then_some(Task::CloseUp));
        waiting.extend(self.is_solvable().then_some(Task::Solve));
        let place = if self.exact_steps <= INSTANT_STEPS { 0 } else { waiting.len() };
        waiting.splice(place..place, self.throws(blocks.next()));
        Tally { waiting, blocks, records: vec![Record::default(); self.pairs.len()], solved: None, close_up: None }
    }

    fn next_task(&self, tally: &mut Tally) -> Option<Task> {
        if tally.waiting.is_empty() {
            tally.waiting.extend(self.throws(tally.blocks.next()));
        }
        tally.waiting.pop()
    }

    fn work(&self, task: Task) -> Outcome {
        match task {
            Task::Throw { pair, block } => {
                let Pair(a, b) = self.pairs[pair];
                let thrower = Thrower::new(&self.set.dice()[a], &self.set.dice()[b], self.rolls, self.ties);
                let mut stream = Stream::new(self.seed, [pair as u64, block.index, 0]);
                let stretches = stretches(block.index * self.block_size, block.trials)
                    .map(|(stretch, duels)| (stretch, thrower.duels(duels, &mut stream)));
                Outcome::Thrown { pair, stretches: stretches.collect() }
            }
            Task::Solve => {
                let laws: Vec<Law> = self.set.dice().iter().map(|die| die.law(self.rolls)).collect();
                let solved = |&Pair(a, b): &Pair| Solved::from(&self.ties.settle(&laws[a].against(&laws[b]), a, b));
                Outcome::Solved(self.pairs.iter().map(solved).collect())
            }
            Task::CloseUp => Outcome::CloseUp(CloseUp::of(self)),
        }
    }

    fn absorb(&self, tally: &mut Tally, outcome: Outcome) {
        match outcome {
            Outcome::Thrown { pair, stretches } => {
                stretches.into_iter().for_each(|(stretch, results)| tally.records[pair].add(stretch, results));
            }
            Outcome::Solved(solved) => tally.solved = Some(solved),
            Outcome::CloseUp(close_up) => tally.close_up = Some(close_up),
        }
    }

    fn progress(&self, tally: &Tally) -> f64 {
        let duels: u64 = tally.records.iter().map(|record| record.total().duels()).sum();
        let simulated = duels as f64 / (self.trials * self.pairs.len() as u64) as f64;
        if self.is_solvable() && tally.solved.is_none() { simulated / 2.0 } else { simulated }
    }

    fn findings(&self, tally: &Tally) -> Findings {
        findings::of(self, tally)
    }

    fn inherit(&self, earlier: Tally) -> Tally {
        Tally { waiting: vec![Task::CloseUp], close_up: None, ..earlier }
    }
}
