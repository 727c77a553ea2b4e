//! What many games add up to.

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::hand::{Hand, LargeHand, SmallHand, TinyHand};
use super::histogram::{Histogram, add_counts};
use super::rules::Rules;
use crate::random::Stream;

const STEPS_PER_BLOCK: u64 = 1 << 19;
/// About how many times slower a game is with large hands.
const LARGE_HAND_COST: u64 = 3;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Games {
    pub turns: Histogram,
    /// Of the cards in all hands after the first discards.
    pub kept: Histogram,
    /// By seat.
    pub losses: Vec<u64>,
    /// Games lost by the player who was dealt the joker.
    pub joker_losses: u64,
}

/// The games that make a few milliseconds' work.
pub fn per_block(rules: &Rules) -> u64 {
    STEPS_PER_BLOCK / rules.steps_per_game() / if fits_small_hands(rules) { 1 } else { LARGE_HAND_COST }
}

fn fits_small_hands(rules: &Rules) -> bool {
    rules.deck.ranks() < SmallHand::BITS as usize
}

impl Games {
    pub fn play(rules: &Rules, count: u64, stream: Stream) -> Self {
        if rules.deck.ranks() < TinyHand::BITS as usize {
            Self::play_with::<TinyHand>(rules, count, stream)
        } else if fits_small_hands(rules) {
            Self::play_with::<SmallHand>(rules, count, stream)
        } else {
            Self::play_with::<LargeHand>(rules, count, stream)
        }
    }

    // Apart, each size of hand has the registers to itself.
    #[inline(never)]
    fn play_with<H: Hand>(rules: &Rules, count: u64, mut stream: Stream) -> Self {
        let mut game = Game::<H>::new(rules);
        let mut games = Self { losses: vec![0; rules.players], ..Self::default() };
        for _ in 0..count {
            let ending = game.play(&mut stream, |_| {});
            games.turns.add(ending.turns);
            games.kept.add(ending.kept);
            games.losses[ending.loser] += 1;
            games.joker_losses += u64::from(ending.loser_was_dealt_the_joker);
        }
        games
    }

    pub fn merge(&mut self, other: &Self) {
        self.turns.merge(&other.turns);
        self.kept.merge(&other.kept);
        add_counts(&mut self.losses, &other.losses);
        self.joker_losses += other.joker_losses;
    }

    pub fn count(&self) -> u64 {
        self.losses.iter().sum()
    }
}
