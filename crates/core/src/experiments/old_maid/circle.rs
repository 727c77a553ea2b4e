//! The players still in the game, queued in the order in which the turn reaches them.

use super::hand::Hand;
use super::rules::{MOST_PLAYERS, Seat};

#[derive(Clone, Copy)]
pub struct Player<H> {
    pub seat: Seat,
    pub hand: H,
}

/// Room for a circle. It is kept between games, as clearing it would cost as much as a deal.
pub type Chairs<H> = [Player<H>; MOST_PLAYERS];

pub struct Circle<'a, H> {
    chairs: &'a mut Chairs<H>,
    front: usize,
    back: usize,
}

impl<'a, H: Hand> Circle<'a, H> {
    #[inline(always)]
    pub fn new(chairs: &'a mut Chairs<H>) -> Self {
        Self { chairs, front: 0, back: 0 }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.front == self.back
    }

    /// Queues a player, unless their hand is empty.
    #[inline(always)]
    pub fn join(&mut self, player: Player<H>) {
        self.chairs[self.back % MOST_PLAYERS] = player;
        self.back += usize::from(!player.hand.is_empty());
    }

    #[inline(always)]
    pub fn take_first(&mut self) -> Player<H> {
        self.front += 1;
        self.chairs[(self.front - 1) % MOST_PLAYERS]
    }

    #[inline(always)]
    pub fn take_last(&mut self) -> Player<H> {
        self.back -= 1;
        self.chairs[self.back % MOST_PLAYERS]
    }
}
