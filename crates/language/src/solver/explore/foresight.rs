//! Foresees the states of a `repeat`, so that a game with too many is given up early.
//!
//! Nothing in the loop reads its counter. So if all the states of the first turn come again in a later one, so does
//! every state that they lead to, again and again until the turns run out.

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use crate::program::{Action, Expr, Role, Slot};
use crate::solver::evaluate::Key;
use crate::solver::plan::Plan;
use crate::{Program, Value};

/// States may come back at every turn, or like those of a walk at every other.
const PERIODS: [i64; 2] = [1, 2];
/// Of the loops around one step, only so many are looked into.
const MOST_LOOPS: usize = 3;
const FEW: i64 = 200;

pub struct Foreseen {
    /// The loop will have at least so many states.
    pub states: u64,
    /// Its counter, if the turns are to blame: the states of one turn are fewer, and few.
    pub counter: Option<Slot>,
}

/// `states` are those found so far, each a step and its layout's values. It looks at the loops around the step `at`.
pub fn foresee(program: &Program, plan: &Plan, states: &IndexMap<Key, u32, FixedState>, at: usize) -> Option<Foreseen> {
    let loops = (0..program.steps.len().min(at + 1)).filter_map(|head| Some((head, full_repeat(program, head, at)?)));
    loops.take(MOST_LOOPS).find_map(|(head, (counter, end))| {
        // Each state of the loop, with the counter's place in it and the turns that it has left.
        let mut members = Vec::new();
        for key in states.keys() {
            if let Some(step) = key[0].as_ref().and_then(Value::to_i64).map(|step| step as usize)
                && (head..end).contains(&step)
                && let Some(place) = plan.layouts[step].inputs.iter().position(|input| input.slot == counter)
            {
                members.push((key, place + 1, key[place + 1].as_ref()?.to_i64()?));
            }
        }
        let comes = |&(key, place, left): &(&Key, usize, i64), later: i64| {
            let mut key = key.to_vec();
            key[place] = Some(Value::whole(left.saturating_sub(later)));
            states.contains_key(key.as_slice())
        };
        let turns = members.iter().map(|member| member.2).max()?;
        let recurs = |period: &i64| members.iter().all(|member| member.2 < turns || comes(member, *period));
        let period = PERIODS.into_iter().find(recurs)?;
        let (mut distinct, mut states) = (0, 0u64);
        for member in members.iter().filter(|member| !comes(member, -period)) {
            (distinct, states) = (distinct + 1, states.saturating_add((member.2 / period) as u64 + 1));
        }
        Some(Foreseen { states, counter: (distinct < turns.min(FEW)).then_some(counter) })
    })
}

/// The counter and the end of a `repeat` from `head` around `at`, if every play takes all its turns, and takes them alike.
fn full_repeat(program: &Program, head: usize, at: usize) -> Option<(Slot, usize)> {
    let Action::Branch { condition: Expr::Binary(_, counter, _), otherwise: end } = &program.steps[head].action else {
        return None;
    };
    let Expr::Slot(counter) = **counter else { return None };
    let stays = |action: &Action| match action {
        Action::Jump(to) | Action::Branch { otherwise: to, .. } => (head..*end).contains(to),
        Action::Given(_) | Action::Choose { .. } => false,
        _ => true,
    };
    let is_repeat = at < *end && program.variables[counter].role == Role::TurnsLeft;
    (is_repeat && program.steps[head + 1..*end].iter().all(|step| stays(&step.action))).then_some((counter, *end))
}
