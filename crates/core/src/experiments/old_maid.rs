//! Old Maid: how much is sorted away before a game starts, how long it lasts, and who loses.

mod chain;
mod charts;
pub(super) mod deck;
mod findings;
mod game;
pub(super) mod games;
mod hand;
pub(super) mod histogram;
mod presets;
mod replay;
pub(super) mod rules;
pub(super) mod start_hand;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::chain::{Budget, Solution};
use self::deck::Deck;
use self::games::Games;
use self::replay::Replay;
use self::rules::{Direction, First, MOST_PLAYERS, Rules, Variant};
use self::start_hand::StartHand;
use crate::blocks::{Block, Blocks};
use crate::experiment::{Declaration, Experiment, prepare};
use crate::param::{Kind, Range, Role, Syntax};
use crate::random::Stream;
use crate::report::Findings;
use crate::{Message, Param, Refusal, Values};

pub static DECLARATION: Declaration = Declaration {
    name: "old-maid",
    params: &[
        Param::new("players", Range::count(2, MOST_PLAYERS as u64).linear(2.0, 12.0, 1.0), "4"),
        Param::new("deck", Kind::Text(Syntax { tidy: deck::tidy, repeated: false }), "4x13"),
        Param::new("first", Kind::Choice(&First::NAMES), "random").role(Role::More),
        Param::new("direction", Kind::Choice(&Direction::NAMES), "forward").role(Role::More),
        Param::new("trials", Range::count(1, 10_000_000_000).log(10.0, 1e7), "100000"),
        Param::new("solve", Kind::Choice(&Budget::NAMES), "quick").role(Role::More),
        Param::new("game", Kind::Number(Range::count(1, 1_000_000)), "1").role(Role::View),
    ],
    presets: presets::PRESETS,
    traces: false,
    borrows: &[],
    prepare: prepare::<OldMaid>,
};

/// The limit on games × cards × players.
const MOST_WORK: u64 = 10_000_000_000_000;
/// The other rules are a side show, so their cost must not grow with the trials.
const MOST_VARIANT_GAMES: u64 = 8_000;

/// The first part of a stream's place.
const MAIN_STREAM: u64 = 0;
const VARIANT_STREAM: u64 = 1;
const REPLAY_STREAM: u64 = 2;

struct OldMaid {
    values: Values,
    seed: u64,
    rules: Rules,
    trials: u64,
    /// The work of solving the chain.
    chain_steps: f64,
    budget: Budget,
}

#[derive(Serialize, Deserialize)]
enum Task {
    Play(Block),
    StartHand,
    Replay,
    Compare(Variant),
    Solve(Variant),
}

#[derive(Serialize, Deserialize)]
enum Outcome {
    Played(Variant, Games),
    StartHand(StartHand),
    Replay(Replay),
    Solved(Variant, Solution),
}

/// What is known of the game under one variant of the rules.
#[derive(Default)]
struct Known {
    games: Games,
    solution: Option<Solution>,
}

struct Tally {
    blocks: Blocks,
    /// Handed out from the end, and before any more blocks.
    waiting: Vec<Task>,
    variants: [Known; Variant::ALL.len()],
    start_hand: Option<StartHand>,
    replay: Option<Replay>,
}

impl OldMaid {
    fn is_solved(&self) -> bool {
        Budget::needed(self.chain_steps).is_some_and(|needs| needs <= self.budget)
    }

    fn variant_games(&self) -> u64 {
        MOST_VARIANT_GAMES.min(2 * games::per_block(&self.rules))
    }

    fn under(&self, variant: Variant) -> Rules {
        Rules { variant, ..self.rules.clone() }
    }
}

impl Experiment for OldMaid {
    type Task = Task;
    type Outcome = Outcome;
    type Tally = Tally;

    fn new(values: &Values) -> Result<Self, Refusal> {
        let variant = Variant {
            first: if values.text("first") == "most" { First::Most } else { First::Random },
            direction: if values.text("direction") == "reverse" { Direction::Reverse } else { Direction::Forward },
        };
        let rules =
            Rules { players: values.count("players") as usize, deck: Deck::read(values.text("deck"))?, variant };
        let trials = values.count("trials");
        let most_trials = MOST_WORK / (rules.deck.cards() * rules.players) as u64;
        if trials > most_trials {
            return Err(Refusal::new(Message::new("old-maid.too-much-work").count("most", most_trials)).at("trials"));
        }
        let budget = if values.text("solve") == "deep" { Budget::Deep } else { Budget::Quick };
        Ok(Self {
            values: values.clone(),
            seed: values.seed(),
            chain_steps: chain::steps(&rules),
            budget,
            rules,
            trials,
        })
    }

    fn tally(&self) -> Tally {
        let mut blocks = Blocks::new(self.trials, games::per_block(&self.rules));
        let mut waiting: Vec<Task> = blocks.next().map(Task::Play).into_iter().collect();
        waiting.push(Task::StartHand);
        let others = Variant::ALL.into_iter().filter(|variant| *variant != self.rules.variant);
        if !self.values.figures_only {
            waiting.push(Task::Replay);
            waiting.extend(others.clone().map(Task::Compare));
        }
        if self.is_solved() {
            waiting.push(Task::Solve(self.rules.variant));
        }
        let all_are_quick = Budget::needed(Variant::ALL.len() as f64 * self.chain_steps) == Some(Budget::Quick);
        if all_are_quick && !self.values.figures_only {
            waiting.extend(others.map(Task::Solve));
        }
        waiting.reverse();
        Tally { blocks, waiting, variants: Default::default(), start_hand: None, replay: None }
    }

    fn next_task(&self, tally: &mut Tally) -> Option<Task> {
        tally.waiting.pop().or_else(|| tally.blocks.next().map(Task::Play))
    }

    fn work(&self, task: Task) -> Outcome {
        let stream = |purpose, index| Stream::new(self.seed, [purpose, index, 0]);
        match task {
            Task::Play(Block { index, trials }) => {
                Outcome::Played(self.rules.variant, Games::play(&self.rules, trials, stream(MAIN_STREAM, index)))
            }
            Task::Compare(variant) => {
                let stream = stream(VARIANT_STREAM, variant.index() as u64);
                Outcome::Played(variant, Games::play(&self.under(variant), self.variant_games(), stream))
            }
            Task::StartHand => Outcome::StartHand(StartHand::of(&self.rules)),
            Task::Replay => {
                Outcome::Replay(Replay::record(&self.rules, stream(REPLAY_STREAM, self.values.count("game"))))
            }
            Task::Solve(variant) => {
                Outcome::Solved(variant, chain::solve(&self.under(variant), !self.values.figures_only))
            }
        }
    }

    fn absorb(&self, tally: &mut Tally, outcome: Outcome) {
        match outcome {
            Outcome::Played(variant, games) => tally.variants[variant.index()].games.merge(&games),
            Outcome::StartHand(start_hand) => tally.start_hand = Some(start_hand),
            Outcome::Replay(replay) => tally.replay = Some(replay),
            Outcome::Solved(variant, solution) => tally.variants[variant.index()].solution = Some(solution),
        }
    }

    fn progress(&self, tally: &Tally) -> f64 {
        let known = &tally.variants[self.rules.variant.index()];
        let game = self.rules.steps_per_game() as f64;
        let chain = if self.is_solved() { self.chain_steps } else { 0.0 };
        let solved = if known.solution.is_some() { chain } else { 0.0 };
        (known.games.count() as f64 * game + solved) / (self.trials as f64 * game + chain)
    }

    fn findings(&self, tally: &Tally) -> Findings {
        findings::findings(self, tally)
    }

    fn inherit(&self, earlier: Tally) -> Tally {
        let waiting = if self.values.figures_only { Vec::new() } else { vec![Task::Replay] };
        Tally { waiting, replay: None, ..earlier }
    }
}
