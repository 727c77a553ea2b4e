//! A trip as its rules read, one throw at a time.

use super::rules::{Game, Money, Stake};
use crate::random::Stream;

pub struct Trip {
    /// Her money at the end of the first day, before she pays for a bed.
    pub first_evening: Money,
    pub nights_in_a_bed: u64,
}

/// Before each throw, `join` is told how many stakes are waiting, and says how many of them she throws on.
pub fn play(game: &Game, join: fn(usize) -> usize, stream: &mut Stream) -> Trip {
    let mut trip = Trip { first_evening: 0, nights_in_a_bed: 0 };
    let mut savings = game.savings;
    for day in 0..game.days {
        let mut waiting: Vec<Stake> = (0..game.stakes()).map(|stake| game.stake(stake, 1)).collect();
        while !waiting.is_empty() {
            let stake: Stake = waiting.drain(..join(waiting.len())).sum();
            let face = game.faces[stream.below(game.faces.len() as u32) as usize];
            if face.busts {
                savings = 0;
            } else {
                savings += face.multiplier * stake;
            }
        }
        if day == 0 {
            trip.first_evening = savings;
        }
        // Without the price of a bed she sleeps rough, and keeps her money.
        if savings >= game.target {
            savings -= game.target;
            trip.nights_in_a_bed += 1;
        }
    }
    trip
}
