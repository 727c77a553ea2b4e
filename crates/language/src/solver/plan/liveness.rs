//! Which steps the goal depends on, and what matters of each slot before each step.

use super::demand::Demand;
use super::need::Need;
use super::step::{Does, Step};
use super::term::Op;
use crate::Policy;
use crate::solver::budget::{Budget, Spent};

/// A cap that still moves after this many passes is dropped.
const PASSES: usize = 6;

/// What is asked of the steps.
#[derive(Clone, Copy)]
pub struct Wants<'a> {
    /// The need of the goal.
    pub goal: Need,
    /// The play that makes the choices, if they are made.
    pub policy: Option<&'a Policy>,
    /// For each slot, whether it is a deck whose cards may be renamed.
    pub decks: &'a [bool],
}

pub struct Liveness {
    slots: usize,
    needs: Vec<Need>,
    /// For each step, the first needed step that a play comes to from there.
    pub landings: Vec<usize>,
}

impl Liveness {
    /// Also marks the steps that are needed, and writes the need of each of their terms.
    pub fn new(steps: &mut [Step], wants: Wants, budget: &Budget) -> Result<Self, Spent> {
        let (slots, count) = (wants.decks.len(), steps.len());
        let bytes = 24 * slots as u64 * count as u64;
        budget.hold(bytes);
        budget.afford(0)?;
        budget.free(bytes);
        let mut this = Self { slots, needs: vec![Need::NONE; slots * count], landings: (0..count).collect() };
        for pass in 0.. {
            let mut changed = false;
            for index in (0..count).rev() {
                let mut needs = vec![Need::NONE; slots];
                let mut landings = [index; 2];
                for (next, landing) in steps[index].successors(index).into_iter().flatten().zip(&mut landings) {
                    needs.iter_mut().zip(this.before(next)).for_each(|(need, other)| *need = need.or(*other));
                    *landing = match steps[next].does {
                        _ if steps[next].needed => next,
                        // A counted loop that does nothing needed is passed over.
                        Does::Branch { otherwise } if next <= index => this.landings[otherwise],
                        _ => this.landings[next],
                    };
                }
                let step = &mut steps[index];
                let was_needed = step.needed;
                step.needed |= step.gain.is_some()
                    || match &step.does {
                        Does::Branch { .. } => landings[0] != landings[1],
                        Does::Set(slot) => needs[*slot].live,
                        Does::Draw { from, into } => needs[*from].live || needs[*into].live,
                        Does::Unset(slots) => slots.iter().any(|&slot| needs[slot].live),
                        _ => false,
                    };
                if step.needed {
                    step_back(step, index, wants, &mut Demand { slots: &mut needs, budget });
                }
                this.landings[index] = if step.needed { index } else { landings[0] };
                changed |= step.needed != was_needed;
                for (old, need) in this.needs[index * slots..].iter_mut().zip(needs) {
                    let mut new = old.or(need);
                    if step.loops && pass > PASSES && old.live {
                        new.least = if new.least < old.least { f64::NEG_INFINITY } else { new.least };
                        new.most = if new.most > old.most { f64::INFINITY } else { new.most };
                    }
                    changed |= new != *old;
                    *old = new;
                }
                budget.spend(20 + 3 * slots as u64)?;
            }
            if !changed {
                break;
            }
        }
        Ok(this)
    }

    pub fn before(&self, step: usize) -> &[Need] {
        &self.needs[step * self.slots..][..self.slots]
    }
}

/// Turns the needs after a step into those before it.
fn step_back(step: &mut Step, index: usize, wants: Wants, demand: &mut Demand) {
    let mut kill = |slot: usize| std::mem::replace(&mut demand.slots[slot], Need::NONE);
    match step.does {
        Does::Set(slot) => {
            let need = kill(slot);
            let deals = wants.decks[slot] && step.term.shape.others;
            if step.gain.is_some() {
                demand.visit(step.core_mut(), Need::ADDED);
            }
            if need.live {
                demand.visit(&mut step.term, Need { valued: need.valued || deals, ..need });
            } else if step.gain.is_none() {
                demand.visit(&mut step.term, Need::LENGTH);
            }
            // New cards may equal old ones, which therefore can't have been renamed.
            demand.slots.iter_mut().filter(|need| deals && need.live).for_each(|need| need.valued = true);
        }
        Does::Unset(ref slots) => slots.iter().for_each(|&slot| _ = kill(slot)),
        Does::Draw { from, into } => {
            let (mut drawn, rest) = (kill(into), kill(from));
            let counted = step.term.op == Op::Draw { counted: true };
            if !counted {
                drawn = drawn.of_list(false);
            } else if drawn.in_order() {
                drawn = Need::ALL;
            }
            let mut list = Need { ordered: drawn.ordered & !1, ..drawn.uncapped() };
            for _ in 1 + usize::from(counted)..step.term.args.len() {
                list = list.of_list(true);
            }
            demand.visit(&mut step.term, list.or(rest));
        }
        Does::Choose(into) => {
            kill(into);
            demand.visit(&mut step.term, Need::ALL);
            for site in wants.policy.iter().flat_map(|policy| &policy.sites).filter(|site| site.step == index) {
                for input in &site.inputs {
                    demand.slots[input.slot] = demand.slots[input.slot].or(Need::of_input(input));
                }
            }
        }
        Does::End => demand.visit(&mut step.term, wants.goal),
        _ => demand.visit(&mut step.term, Need::ALL),
    }
}
