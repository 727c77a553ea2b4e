//! Operators, by how tightly they bind.

use super::{Parser, Result};
use crate::syntax::{Form, Node};
use crate::value::{Comparison, Function, Operator};
use crate::{Span, Value};

/// Loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Binding {
    If,
    Or,
    And,
    Not,
    Comparison,
    Range,
    Sum,
    Product,
    Sign,
}

/// Each with how tightly it binds, and how tightly its right operand must.
const OPERATORS: [(&str, Operator, Binding, Binding); 8] = [
    ("..", Operator::Range, Binding::Range, Binding::Sum),
    ("+", Operator::Add, Binding::Sum, Binding::Product),
    ("-", Operator::Subtract, Binding::Sum, Binding::Product),
    ("*", Operator::Multiply, Binding::Product, Binding::Sign),
    ("/", Operator::Divide, Binding::Product, Binding::Sign),
    ("//", Operator::FloorDivide, Binding::Product, Binding::Sign),
    ("%", Operator::Remainder, Binding::Product, Binding::Sign),
    ("**", Operator::Power, Binding::Sign, Binding::Sign),
];

const COMPARISONS: [(&str, Operator); 7] = [
    ("==", Operator::Compare(Comparison::Equal)),
    ("!=", Operator::Compare(Comparison::NotEqual)),
    ("<", Operator::Compare(Comparison::Less)),
    ("<=", Operator::Compare(Comparison::AtMost)),
    (">", Operator::Compare(Comparison::Greater)),
    (">=", Operator::Compare(Comparison::AtLeast)),
    ("in", Operator::In),
];

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Result<Node> {
        self.binding(Binding::If)
    }

    /// An expression whose operators all bind at least so tightly.
    pub(super) fn binding(&mut self, least: Binding) -> Result<Node> {
        self.descend()?;
        let start = self.peek().span;
        let mut left = self.prefixed(least, start)?;
        loop {
            let operator = OPERATORS.iter().find(|(sign, _, binding, _)| *binding >= least && self.peek().is(sign));
            let (form, parts) = if let Some(&(_, operator, _, right)) = operator {
                self.next += 1;
                (Form::Binary(operator), vec![left, self.binding(right)?])
            } else if least <= Binding::Comparison && self.comparison().is_some() {
                self.chain(left)?
            } else if least <= Binding::And && self.eat("and") {
                (Form::And, vec![left, self.binding(Binding::Not)?])
            } else if least <= Binding::Or && self.eat("or") {
                (Form::Or, vec![left, self.binding(Binding::And)?])
            } else if least <= Binding::If && self.eat("if") {
                let condition = self.binding(Binding::Or)?;
                self.expect("else")?;
                (Form::If, vec![condition, left, self.expression()?])
            } else {
                self.depth -= 1;
                return Ok(left);
            };
            left = self.node(form, parts, start)?;
        }
    }

    fn prefixed(&mut self, least: Binding, start: Span) -> Result<Node> {
        let (form, parts) = if least <= Binding::Not && self.eat("not") {
            (Form::Unary(Function::Not), vec![self.binding(Binding::Not)?])
        } else if self.eat("-") {
            (Form::Unary(Function::Negate), vec![self.binding(Binding::Sign)?])
        } else if self.eat("+") {
            let zero = self.node(Form::Constant(Value::whole(0)), Vec::new(), start)?;
            (Form::Binary(Operator::Add), vec![zero, self.binding(Binding::Sign)?])
        } else {
            return self.indexed();
        };
        self.node(form, parts, start)
    }

    /// The comparison that comes next, and whether it is `not in`.
    fn comparison(&self) -> Option<(Operator, bool)> {
        let negated = self.peek().is("not") && self.ahead(1).is("in");
        let (_, operator) = COMPARISONS.iter().find(|(sign, _)| self.ahead(negated.into()).is(sign))?;
        Some((*operator, negated))
    }

    fn chain(&mut self, first: Node) -> Result<(Form, Vec<Node>)> {
        let (mut links, mut parts) = (Vec::new(), vec![first]);
        while let Some(link @ (_, negated)) = self.comparison() {
            self.next += 1 + usize::from(negated);
            links.push(link);
            parts.push(self.binding(Binding::Range)?);
        }
        Ok((Form::Chain(links), parts))
    }
}
