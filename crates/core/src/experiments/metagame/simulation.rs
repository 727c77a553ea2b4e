//! A finite crowd playing set after set.

use super::Strategy;
use super::crowd::{Habits, PERCENT};
use super::game::Game;
use super::strategy::Prospect;
use crate::random::{Picker, Stream};

/// Who plays, and how often.
pub struct Turnout {
    /// Each strategy that has players, with how many.
    pub heads: Vec<(Strategy, u64)>,
    pub rounds: u64,
}

impl Turnout {
    pub fn players(&self) -> u64 {
        self.heads.iter().map(|(_, heads)| heads).sum()
    }

    /// How many times in a set somebody finds no partner, and so picks no die.
    pub fn idle(&self) -> u64 {
        self.players() % 2 * self.rounds
    }

    /// The picks in one set.
    pub fn picks(&self) -> u64 {
        self.players() * self.rounds - self.idle()
    }
}

/// Who meets whom and who wins feed nothing back, so only the picks are drawn, each on its own.
pub struct Simulation<'a> {
    game: &'a Game,
    habits: Habits,
    turnout: &'a Turnout,
    /// The chance of sitting out goes by head count. Empty where nobody sits out.
    idle_weights: Vec<f64>,
    picks: f64,
    // Scratch space, so that a set allocates none of its own.
    picker: Picker,
    idle: Vec<u64>,
    presences: Vec<f64>,
    prospects: Vec<Prospect>,
    weights: Vec<f64>,
}

impl<'a> Simulation<'a> {
    pub fn new(game: &'a Game, habits: Habits, turnout: &'a Turnout) -> Self {
        let idle_weights = turnout.heads.iter().filter(|_| turnout.idle() > 0).map(|(_, heads)| *heads as f64);
        Self {
            game,
            habits,
            turnout,
            idle_weights: idle_weights.collect(),
            picks: turnout.picks() as f64,
            picker: Picker::default(),
            idle: vec![0; turnout.heads.len()],
            presences: vec![0.0; game.dice()],
            prospects: vec![Prospect::default(); game.dice()],
            weights: vec![0.0; game.dice()],
        }
    }

    /// Replaces how often each die was picked in the last set with how often it is in this one.
    #[inline]
    pub fn play_set(&mut self, stream: &mut Stream, counts: &mut [u64]) {
        let Turnout { heads, rounds } = self.turnout;
        for (presence, count) in self.presences.iter_mut().zip(&mut *counts) {
            *presence = PERCENT * std::mem::take(count) as f64 / self.picks + self.habits.smoothing;
        }
        self.game.face(&self.presences, &mut self.prospects);
        if !self.idle_weights.is_empty() {
            self.idle.fill(0);
            self.picker.count(stream, &self.idle_weights, *rounds, &mut self.idle);
        }
        for ((strategy, heads), idle) in heads.iter().zip(&self.idle) {
            strategy.weigh(&self.prospects, self.habits.sharpness, &mut self.weights);
            self.picker.count(stream, &self.weights, heads * rounds - idle, counts);
        }
    }
}
