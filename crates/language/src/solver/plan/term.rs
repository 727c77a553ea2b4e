//! Expressions in the form that the solver analyses and evaluates: an operation and its arguments.

use super::need::Need;
use super::shape::Shape;
use crate::dice::Modifiers;
use crate::program::Slot;
use crate::value::{Function, Operator};
use crate::{Number, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    Constant(Value),
    Slot(Slot),
    List,
    Binary(Operator),
    Call(Function),
    /// A condition and two branches.
    If,
    /// A value for the slot, and a body.
    Let(Slot),
    /// A list and a body. The bodies for its items are added up: as numbers, or else as lists.
    Each {
        slot: Slot,
        sums: bool,
    },
    /// A count, and the sides or a list of faces. It gives the sum, or with `roll` the kept dice.
    Dice {
        modifiers: Modifiers,
        listed: bool,
        roll: bool,
    },
    Chance,
    /// Items, and perhaps their weights.
    Pick,
    /// Indices, an item and a list. It gives the list with the item put in.
    Update,
    /// A list, indices to the deck in it, and perhaps a count. It gives the list afterwards and what was drawn.
    Draw {
        counted: bool,
    },
    /// A value that must not be a list.
    Shown,
}

#[derive(Clone, Debug)]
pub struct Term {
    pub op: Op,
    pub args: Vec<Term>,
    /// The step of the program that a fault in it is reported at.
    pub origin: usize,
    pub random: bool,
    pub depth: usize,
    pub shape: Shape,
    pub need: Need,
    /// Set if its law is remembered: a number for the term, and the parts that the law depends on.
    pub memo: Option<Box<(usize, Vec<Term>)>>,
}

impl Term {
    pub fn new(op: Op, args: Vec<Self>, origin: usize) -> Self {
        let throws = matches!(op, Op::Dice { .. } | Op::Chance | Op::Pick | Op::Draw { .. });
        let random = throws || args.iter().any(|arg| arg.random);
        let depth = 1 + args.iter().map(|arg| arg.depth).max().unwrap_or(0);
        Self { op, args, origin, random, depth, shape: Shape::NOTHING, need: Need::NONE, memo: None }
    }

    pub fn constant(value: Value) -> Self {
        Self::new(Op::Constant(value), Vec::new(), 0)
    }

    pub fn whole(whole: i64) -> Self {
        Self::constant(Value::whole(whole))
    }

    pub fn slot(slot: Slot, origin: usize) -> Self {
        Self::new(Op::Slot(slot), Vec::new(), origin)
    }

    pub fn binary(self, operator: Operator, right: Self) -> Self {
        let origin = self.origin.max(right.origin);
        Self::new(Op::Binary(operator), vec![self, right], origin)
    }

    pub fn inside(self, op: Op, origin: usize) -> Self {
        Self::new(op, vec![self], origin)
    }

    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::whole(0))
    }

    pub fn as_constant(&self) -> Option<&Value> {
        if let Op::Constant(value) = &self.op { Some(value) } else { None }
    }

    pub fn as_number(&self) -> Option<&Number> {
        if let Op::Constant(Value::Number(number)) = &self.op { Some(number) } else { None }
    }

    pub fn is_roll(&self) -> bool {
        matches!(self.op, Op::Dice { roll: true, .. })
    }

    /// The slot that it sets for its second argument.
    pub fn binds(&self) -> Option<Slot> {
        if let Op::Let(slot) | Op::Each { slot, .. } = self.op { Some(slot) } else { None }
    }

    /// Counts the terms in it, itself included, that pass a test.
    pub fn count(&self, test: &dyn Fn(&Self) -> bool) -> usize {
        usize::from(test(self)) + self.args.iter().map(|arg| arg.count(test)).sum::<usize>()
    }

    pub fn reads(&self, slot: Slot) -> usize {
        self.count(&|term| term.op == Op::Slot(slot))
    }
}
