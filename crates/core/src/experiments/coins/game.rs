//! One run of the game.

use serde::{Deserialize, Serialize};

use super::lead::Lead;
use super::rule::{Balance, redistribute};
use super::setup::Setup;
use super::throws::{BATCH, Throw, Throws};

/// All that a run needs to go on, so any copy is a checkpoint.
#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    /// How many trials have been played.
    pub trial: u64,
    pub balances: Vec<Balance>,
    /// Each player's lowest and highest balance since the last frame. A crowd has none.
    pub ranges: Vec<[Balance; 2]>,
    pub lead: Lead,
}

impl State {
    pub fn new(setup: &Setup) -> Self {
        let start = setup.first_balance();
        let ranges = vec![[start; 2]; if setup.is_crowd() { 0 } else { setup.players }];
        Self { trial: 0, balances: vec![start; setup.players], ranges, lead: Lead::new(setup.players) }
    }

    pub fn sorted_balances(&self) -> Vec<Balance> {
        let mut sorted = self.balances.clone();
        sorted.sort_unstable();
        sorted
    }

    #[inline]
    fn play(&mut self, setup: &Setup, Throw { giver, receiver, cut }: Throw) {
        let due = setup.rule.payment(self.balances[giver], self.balances[receiver], cut);
        let payment = if giver == receiver { 0 } else { due };
        self.balances[giver] -= payment;
        self.balances[receiver] += payment;
        self.trial += 1;
        match setup.tax {
            Some(tax) if self.trial.is_multiple_of(setup.players as u64) => {
                redistribute(&mut self.balances, tax, giver);
                for seat in 0..self.ranges.len() {
                    self.widen_range(seat);
                }
                self.lead.review(&self.balances, self.trial);
            }
            _ => {
                self.widen_range(giver);
                self.widen_range(receiver);
                if self.lead.is_in_doubt(&self.balances, [giver, receiver], payment) {
                    self.lead.review(&self.balances, self.trial);
                }
            }
        }
    }

    #[inline]
    fn widen_range(&mut self, seat: usize) {
        if let Some([low, high]) = self.ranges.get_mut(seat) {
            (*low, *high) = (self.balances[seat].min(*low), self.balances[seat].max(*high));
        }
    }
}

pub struct Game<'a> {
    setup: &'a Setup,
    throws: Throws<'a>,
    pub state: State,
}

impl<'a> Game<'a> {
    pub fn resume(setup: &'a Setup, run: u64, state: State) -> Self {
        Self { setup, throws: Throws::new(setup, run), state }
    }

    /// Plays on to the end of trial `until`. Where a run pauses has no bearing on how it goes.
    pub fn advance(&mut self, until: u64) {
        let Self { setup, throws, state } = self;
        while state.trial < until {
            let mut next = throws.seek(state.trial);
            let mut end = next + (until - state.trial).min((BATCH - next) as u64) as usize;
            if let (Some(lanes), Some(leader)) = (setup.lanes(), state.lead.leader()) {
                // The lanes stop short of a trial that changes the leader, which is played below.
                next += lanes.play_reign(state, leader, &throws.pairs()[next..end]);
                end = end.min(next + 1);
            } else if setup.lanes().is_some() {
                end = next + 1;
            }
            for place in next..end {
                state.play(setup, throws.at(place));
            }
        }
    }

    /// The throw of the trial just played.
    pub fn last_throw(&mut self) -> Option<Throw> {
        let place = self.throws.seek(self.state.trial.checked_sub(1)?);
        Some(self.throws.at(place))
    }
}
