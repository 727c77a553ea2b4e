//! The program as steps of one term each, with one value as its goal.

use super::builder::Builder;
use super::term::{Op, Term};
use crate::program::{Action, Expr, Role, Slot};
use crate::solver::budget::{Budget, Spent};
use crate::value::Operator;
use crate::{Number, Problem, Program, Value};

/// Deeper terms could overflow the stack.
const DEEPEST: usize = 400;

/// The value whose law is wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal<'a> {
    Shown(usize),
    /// The objective, or with `negated` its opposite.
    Objective {
        negated: bool,
    },
    /// None: the steps marked here are run for their faults.
    Faults(&'a [bool]),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Does {
    Jump(usize),
    Set(Slot),
    Unset(Vec<Slot>),
    Draw {
        from: Slot,
        into: Slot,
    },
    Choose(Slot),
    Branch {
        otherwise: usize,
    },
    Given,
    /// Evaluates its term and drops the value.
    Evaluate,
    Fail(Problem),
    /// The last step. Its term is the goal.
    End,
}

/// The step of the program with the same index.
#[derive(Clone, Debug)]
pub struct Step {
    pub does: Does,
    pub term: Term,
    /// If set, the term is a sum, and the goal gains this multiple of its second part.
    pub gain: Option<Number>,
    /// Whether a loop starts here.
    pub loops: bool,
    /// Whether it must run. Those that the goal depends on are marked later.
    pub needed: bool,
}

impl Step {
    /// The part of the term that is always evaluated.
    pub fn core(&self) -> &Term {
        if self.gain.is_some() { &self.term.args[1] } else { &self.term }
    }

    pub fn core_mut(&mut self) -> &mut Term {
        if self.gain.is_some() { &mut self.term.args[1] } else { &mut self.term }
    }

    /// Whether a play that comes here is in a state of its own.
    pub fn rests(&self) -> bool {
        self.term.random || matches!(self.does, Does::Choose(_) | Does::End)
    }

    pub fn successors(&self, index: usize) -> [Option<usize>; 2] {
        match self.does {
            Does::Jump(to) => [Some(to), None],
            Does::Branch { otherwise } => [Some(index + 1), Some(otherwise)],
            Does::Fail(_) | Does::End => [None, None],
            _ => [Some(index + 1), None],
        }
    }
}

/// The slot that holds the goal. The one after it is spare.
pub fn goal_slot(program: &Program) -> Slot {
    program.variables.len()
}

pub fn steps(program: &Program, goal: Goal, budget: &Budget) -> Result<Vec<Step>, Spent> {
    let result = goal_slot(program);
    let mut steps = Vec::new();
    for (origin, step) in program.steps.iter().enumerate() {
        let builder = Builder { origin, budget };
        let mut args: Vec<Term> = step.action.operands().into_iter().map(|expr| builder.term(expr)).collect();
        let mut last = || args.pop().unwrap_or_else(|| Term::whole(0));
        let (does, term) = match &step.action {
            Action::Set { place, .. } if place.indices.is_empty() => (Does::Set(place.slot), last()),
            Action::Set { place, .. } => {
                args.push(Term::slot(place.slot, origin));
                (Does::Set(place.slot), Term::new(Op::Update, args, origin))
            }
            Action::Push { list, .. } => {
                (Does::Set(*list), Term::slot(*list, origin).binary(Operator::Add, last().inside(Op::List, origin)))
            }
            Action::Unset(slots) => (Does::Unset(slots.clone()), last()),
            Action::Draw { from, count, into } => {
                args.insert(0, Term::slot(from.slot, origin));
                (
                    Does::Draw { from: from.slot, into: *into },
                    Term::new(Op::Draw { counted: count.is_some() }, args, origin),
                )
            }
            Action::Choose { into, .. } => (Does::Choose(*into), last()),
            Action::Branch { otherwise, .. } => (Does::Branch { otherwise: *otherwise }, last()),
            Action::Jump(to) => (Does::Jump(*to), last()),
            Action::Given(_) => (Does::Given, last()),
            Action::Plot(_) => (Does::Evaluate, last()),
            Action::Show { result: shown, .. } => {
                let does = if goal == Goal::Shown(*shown) { Does::Set(result) } else { Does::Evaluate };
                (does, last().inside(Op::Shown, origin))
            }
            Action::Objective(_) => {
                let does = if let Goal::Objective { .. } = goal { Does::Set(result) } else { Does::Evaluate };
                let subtracted = goal == Goal::Objective { negated: true };
                let operator = Op::Binary(if subtracted { Operator::Subtract } else { Operator::Add });
                (does, Term::new(operator, vec![Term::whole(0), last()], origin))
            }
            Action::Fail(problem) => (Does::Fail(problem.clone()), last()),
        };
        budget.spend(100 + 40 * term.count(&|_| true) as u64)?;
        if term.depth > DEEPEST {
            return Err(Spent);
        }
        let needed = matches!(does, Does::Choose(_) | Does::Given | Does::Fail(_))
            || matches!(goal, Goal::Faults(marked) if marked[origin]);
        steps.push(Step { does, term, gain: None, loops: false, needed });
    }
    let term = if let Goal::Faults(_) = goal { Term::constant(Value::Truth(true)) } else { Term::slot(result, 0) };
    steps.push(Step { does: Does::End, term, gain: None, loops: false, needed: true });

    for (index, step) in program.steps.iter().enumerate() {
        if let Action::Jump(head) = step.action
            && head <= index
        {
            steps[head].loops = true;
            // Any other loop might not end, which changes every result.
            steps[head].needed |= !is_counted(program, head);
        }
    }
    Ok(steps)
}

/// Whether a step is the head of a `repeat` or a `for`.
fn is_counted(program: &Program, head: usize) -> bool {
    let Action::Branch { condition: Expr::Binary(_, counter, _), .. } = &program.steps[head].action else {
        return false;
    };
    matches!(**counter, Expr::Slot(slot) if matches!(program.variables[slot].role, Role::TurnsLeft | Role::Next))
}

/// The line of the innermost `while` around a step.
pub fn loop_line(program: &Program, step: usize) -> u32 {
    let heads = program.steps.iter().skip(step).filter_map(|later| match later.action {
        Action::Jump(head) if head <= step && !is_counted(program, head) => Some(head),
        _ => None,
    });
    program.steps.get(heads.max().unwrap_or(step)).map_or(1, |step| step.line)
}
