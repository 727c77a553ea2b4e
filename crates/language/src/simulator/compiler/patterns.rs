//! Forms of expression that have shorter code than their parts would.

use crate::dice::Modifiers;
use crate::program::{Dice, Expr, Faces};
use crate::simulator::code::{EQUAL, GREATER, LESS};
use crate::value::{Comparison, Function, Operator};

/// Whether it takes no steps and no draws, so that it may be evaluated out of turn.
pub fn is_at_hand(expression: &Expr) -> bool {
    matches!(expression, Expr::Constant(_) | Expr::Slot(_))
}

/// The value of arithmetic on whole constants, such as sliders.
pub fn known(expression: &Expr) -> Option<i64> {
    match expression {
        Expr::Constant(value) => value.to_i64(),
        Expr::Call(Function::Negate, arguments) => known(&arguments[0])?.checked_neg(),
        Expr::Binary(operator, left, right) => {
            known(right).and_then(|right| operator.on_machine_words(known(left)?, right))?.to_i64()
        }
        _ => None,
    }
}

/// Whether they are numbered from 1, with no modifiers.
pub fn is_plain(dice: &Dice) -> bool {
    matches!(dice.faces, Faces::Sides(_)) && dice.modifiers == Modifiers::default()
}

pub fn mask(comparison: Comparison) -> u8 {
    match comparison {
        Comparison::Equal => EQUAL,
        Comparison::NotEqual => LESS | GREATER,
        Comparison::Less => LESS,
        Comparison::AtMost => LESS | EQUAL,
        Comparison::Greater => GREATER,
        Comparison::AtLeast => GREATER | EQUAL,
    }
}

/// The mask and the operands of a comparison such as `xs[i] < ys[j]`.
pub fn compared_items(expression: &Expr) -> Option<(u8, [&Expr; 4])> {
    let Expr::Binary(Operator::Compare(comparison), left, right) = expression else { return None };
    let (Expr::Binary(Operator::Index, xs, i), Expr::Binary(Operator::Index, ys, j)) = (&**left, &**right) else {
        return None;
    };
    (is_at_hand(ys) && is_at_hand(j)).then(|| (mask(*comparison), [&**xs, i, ys, j]))
}
