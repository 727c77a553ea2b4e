//! Adding and subtracting, up to three numbers at a time, and joining lists.

use super::Compiler;
use super::condition::ZERO;
use super::expression::{WHOLE, number};
use super::patterns::known;
use crate::program::{Expr, Slot};
use crate::simulator::code::{Address, Home, Kind, MINUS_B, MINUS_C};
use crate::value::Operator;

/// Terms that have been evaluated, and are still to be added up.
#[derive(Clone, Copy)]
struct Terms {
    first: Home,
    /// Each with whether it is subtracted.
    others: [(Address, bool); 2],
    count: usize,
}

impl Terms {
    fn only(first: Home) -> Self {
        Self { first, others: [(ZERO, false); 2], count: 1 }
    }

    fn push(&mut self, term: Address, minus: bool) {
        self.others[self.count - 1] = (term, minus);
        self.count += 1;
    }
}

impl Compiler<'_> {
    pub(super) fn sum(&mut self, expression: &Expr, slot: Option<Slot>) -> Option<Home> {
        let terms = self.terms(expression, slot)?;
        self.add_up(terms, false, slot)
    }

    pub(super) fn absolute(&mut self, expression: &Expr, slot: Option<Slot>) -> Option<Home> {
        let terms = self.terms(expression, None).filter(|terms| number(terms.first).is_some())?;
        self.add_up(terms, true, slot)
    }

    /// Lists are joined at once, in `slot` if there is one.
    fn terms(&mut self, expression: &Expr, slot: Option<Slot>) -> Option<Terms> {
        let (minus, left, right) = match expression {
            Expr::Binary(operator @ (Operator::Add | Operator::Subtract), left, right)
                if known(expression).is_none() =>
            {
                (*operator == Operator::Subtract, left, right)
            }
            _ => return self.value(expression, None).map(Terms::only),
        };
        let (mut left, mut right) = (self.terms(left, None)?, self.terms(right, None)?);
        if left.first.list && right.first.list && !minus {
            let made = (left.first.item.with(right.first.item)?, true);
            return self.operation(Kind::Join, slot, made, left.first.address, right.first.address).map(Terms::only);
        }
        number(left.first).and(number(right.first))?;
        while left.count + right.count > 3 {
            let longer = if left.count >= right.count { &mut left } else { &mut right };
            *longer = Terms::only(self.add_up(*longer, false, None)?);
        }
        left.push(right.first.address, minus);
        if right.count > 1 {
            left.push(right.others[0].0, right.others[0].1 != minus);
        }
        Some(left)
    }

    fn add_up(&mut self, terms: Terms, absolute: bool, slot: Option<Slot>) -> Option<Home> {
        let [(b, minus_b), (c, minus_c)] = terms.others;
        let kind = match (terms.count, absolute) {
            (1, false) => return Some(terms.first),
            (2, false) if minus_b => Kind::Subtract,
            (2, false) => Kind::Add,
            (_, false) => Kind::AddThree,
            (_, true) => Kind::Distance,
        };
        let sum = self.operation(kind, slot, WHOLE, terms.first.address, b)?;
        let mask = u8::from(minus_b) * MINUS_B + u8::from(minus_c) * MINUS_C;
        (self.assembly.last().c, self.assembly.last().mask) = (c, mask);
        Some(sum)
    }
}
