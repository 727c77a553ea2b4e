//! One question about a set of dice, parsed.

use std::sync::Arc;

use super::pair::Pair;
use super::rules::Ties;
use crate::dice::{DiceSet, Pricing, STEP_BUDGET};
use crate::{Message, Refusal, Values};

/// The most dice thrown in one run, over all pairs.
const MOST_THROWS: f64 = 1e13;

/// A block is about this many throws of one die against another.
const BLOCK_THROWS: f64 = (1 << 22) as f64;

pub struct Setup {
    pub set: Arc<DiceSet>,
    pub rolls: u32,
    pub ties: Ties,
    pub trials: u64,
    pub seed: u64,
    /// Each two dice once, the earlier one first.
    pub pairs: Vec<Pair>,
    /// The pair that the reader asked to look at, which the set may not have.
    pub asked: Pair,
    pub block_size: u64,
    pub exact_steps: u64,
    pub figures_only: bool,
}

impl Setup {
    pub fn read(values: &Values) -> Result<Self, Refusal> {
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
            block_size: (2.0 * BLOCK_THROWS / longest).max(1.0) as u64,
            exact_steps: set.steps(rolls, Pricing::Quickest),
            asked: Pair::read(values.text("pair"))?,
            seed: values.seed(),
            figures_only: values.figures_only,
            set: Arc::new(set),
            rolls,
            ties,
            trials,
            pairs,
        })
    }

    pub fn picked(&self) -> Pair {
        if self.asked.0.max(self.asked.1) < self.set.count() { self.asked } else { Pair(0, 1) }
    }

    pub fn is_solvable(&self) -> bool {
        self.exact_steps <= STEP_BUDGET
    }

    /// A message with the blanks `{a}` and `{b}`.
    pub fn about(&self, message: Message, pair: Pair) -> Message {
        message.message("a", self.set.label(pair.0)).message("b", self.set.label(pair.1))
    }
}
