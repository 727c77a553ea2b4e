//! Which variables are sure to have a value, whatever way the play has come.

use crate::program::{Action, Slot};
use crate::{Program, limits};

const WORDS: usize = limits::VARIABLES.div_ceil(64);

#[derive(Clone, Copy)]
pub struct SlotSet([u64; WORDS]);

impl SlotSet {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn has(&self, slot: Slot) -> bool {
        self.0[slot / 64] >> (slot % 64) & 1 == 1
    }

    pub fn insert(&mut self, slot: Slot) {
        self.0[slot / 64] |= 1 << (slot % 64);
    }

    fn keep_common(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
    }
}

/// A set for each step. One pass is enough, since a turn of a loop unsets nothing that was set at its head.
pub fn assigned_before(program: &Program) -> Vec<SlotSet> {
    let mut sets = vec![SlotSet([u64::MAX; WORDS]); program.steps.len() + 1];
    sets[0] = SlotSet::EMPTY;
    for (index, step) in program.steps.iter().enumerate() {
        let mut after = sets[index];
        match &step.action {
            Action::Set { place, .. } => after.insert(place.slot),
            Action::Draw { into, .. } | Action::Choose { into, .. } => after.insert(*into),
            Action::Jump(target) | Action::Branch { otherwise: target, .. } if *target > index => {
                sets[*target].keep_common(&after)
            }
            _ => {}
        }
        if !matches!(step.action, Action::Jump(_) | Action::Fail(_)) {
            sets[index + 1].keep_common(&after);
        }
    }
    sets
}
