//! Folds a throw into the one step that uses it, so that it makes no states and its law can be remembered.

use super::liveness::Liveness;
use super::shape::LIST;
use super::step::{Does, Step};
use super::term::{Op, Term};
use crate::policy::Input;
use crate::program::Slot;
use crate::value::Function;

/// Folding stops at terms this deep.
const DEEPEST: usize = 40;

pub fn fuse(steps: &mut [Step], liveness: &Liveness, decks: &[bool]) {
    // The places that a play can jump to, and not only come to from the step before.
    let mut entered = vec![false; steps.len()];
    for (index, step) in steps.iter().enumerate() {
        if let Does::Jump(to) | Does::Branch { otherwise: to } = step.does {
            entered[to] |= step.needed || to <= index || liveness.landings[index + 1] != liveness.landings[to];
        }
    }
    // The next needed step, if only the present one leads to it.
    let mut user: Option<usize> = None;
    for index in (0..steps.len()).rev() {
        let step = &steps[index];
        if let (Does::Set(slot), Some(user), true) = (&step.does, user, step.needed && step.term.random)
            && step.gain.is_none()
            && !step.loops
            && !decks[*slot]
            && is_last_use(*slot, steps, user, liveness)
            && step.term.depth + steps[user].term.depth <= DEEPEST
        {
            let (slot, value) = (*slot, steps[index].term.take());
            bind(slot, value, steps[user].core_mut());
            (steps[index].does, steps[index].needed) = (Does::Evaluate, false);
        } else if step.needed {
            user = Some(index);
        } else if matches!(step.does, Does::Jump(_)) {
            user = None;
        } else if !matches!(step.does, Does::Branch { .. }) {
            // A throw that moves past this step must not come to read what it sets.
            (steps[index].does, steps[index].term) = (Does::Evaluate, Term::whole(0));
        }
        user = user.filter(|_| !entered[index]);
    }
}

fn is_last_use(slot: Slot, steps: &[Step], user: usize, liveness: &Liveness) -> bool {
    let step = &steps[user];
    let dead = || step.successors(user).into_iter().flatten().all(|next| !liveness.before(next)[slot].live);
    // The carried part of a sum is evaluated apart from the rest.
    let outside = step.gain.is_some() && step.term.args[0].reads(slot) > 0;
    match step.does {
        Does::Set(target) => !outside && (target == slot || dead()),
        Does::Branch { .. } | Does::Given => dead(),
        _ => false,
    }
}

/// Binds the slot around the smallest part that holds all its reads and is always evaluated, so that equal outcomes
/// merge as early as they can.
fn bind(slot: Slot, value: Term, term: &mut Term) {
    let certain = if term.binds().is_some() || term.op == Op::If { 1 } else { term.args.len() };
    let visible = if term.binds() == Some(slot) { 1 } else { term.args.len() };
    let readers: Vec<usize> = (0..visible).filter(|&place| term.args[place].reads(slot) > 0).collect();
    let origin = term.origin;
    *term = match readers[..] {
        _ if term.op == Op::Slot(slot) => value,
        [place] if place < certain => {
            bind(slot, value, &mut term.args[place]);
            Term::new(term.op.clone(), std::mem::take(&mut term.args), origin)
        }
        _ => Term::new(Op::Let(slot), vec![value, term.take()], origin),
    };
}

/// Marks the terms whose laws are remembered: dice, and the outermost that loop over throws.
pub fn memoise(term: &mut Term, outermost: bool, count: &mut usize) {
    let over_dice = |list: &Term| list.is_roll() || matches!(list.op, Op::Call(Function::Highest | Function::Lowest));
    let remembered = term.random
        && match term.op {
            Op::Dice { .. } | Op::Pick => !term.args.iter().any(|arg| arg.random),
            Op::Call(_) => outermost && over_dice(&term.args[0]),
            _ => outermost && term.binds().is_some(),
        };
    if remembered {
        remember(term, count);
    }
    term.args.iter_mut().for_each(|arg| memoise(arg, outermost && !remembered, count));
}

/// Also remembers a random list that a step assigns, if states that differ in some of `live` would each work it out.
pub fn memoise_list(step: &mut Step, live: &[Input], count: &mut usize) {
    let term = &mut step.term;
    if matches!(step.does, Does::Set(_))
        && term.random
        && term.memo.is_none()
        && term.shape.is_always(LIST)
        && live.iter().any(|input| term.reads(input.slot) == 0)
    {
        remember(term, count);
    }
}

fn remember(term: &mut Term, count: &mut usize) {
    let mut inputs = Vec::new();
    find_inputs(term, &mut Vec::new(), &mut inputs);
    term.memo = Some(Box::new((*count, inputs)));
    *count += 1;
}

/// Collects the largest parts that the state alone decides. In `(min(a, 3))d6` that is not `a` but the count.
fn find_inputs(term: &Term, bound: &mut Vec<Slot>, inputs: &mut Vec<Term>) {
    if !term.random && bound.iter().all(|&slot| term.reads(slot) == 0) {
        if term.as_constant().is_none() {
            inputs.push(term.clone());
        }
        return;
    }
    for (place, arg) in term.args.iter().enumerate() {
        let outer = bound.len();
        bound.extend(term.binds().filter(|_| place == 1));
        find_inputs(arg, bound, inputs);
        bound.truncate(outer);
    }
}
