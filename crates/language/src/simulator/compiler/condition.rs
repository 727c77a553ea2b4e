//! Conditions, as jumps.

use super::Compiler;
use super::assembly::Label;
use super::patterns::{compared_items, mask};
use crate::program::{Expr, Slot};
use crate::simulator::code::{ANY_ORDER, Address, EQUAL, GREATER, Home, Item, Kind, LESS};
use crate::value::{Comparison, Function, Operator};
use crate::{Number, Value};

/// The cell that always holds 0.
pub const ZERO: Address = 0;

/// A truth, as the orders of two cells for which it holds.
pub struct Test {
    pub mask: u8,
    pub a: Address,
    pub b: Address,
}

impl Compiler<'_> {
    /// Jumps to a label if a condition comes out as `wanted`.
    pub(super) fn jump_if(&mut self, condition: &Expr, wanted: bool, label: Label) -> Option<()> {
        match condition {
            Expr::Constant(Value::Truth(truth)) if *truth == wanted => {
                self.assembly.jump(Kind::Jump, ANY_ORDER, 0, 0, label)
            }
            Expr::Constant(Value::Truth(_)) => {}
            Expr::Call(Function::Not, arguments) => self.jump_if(&arguments[0], !wanted, label)?,
            Expr::And(left, right) | Expr::Or(left, right) => {
                let decisive = matches!(condition, Expr::Or(..));
                let past = self.assembly.label();
                self.jump_if(left, decisive, if decisive == wanted { label } else { past })?;
                self.jump_if(right, wanted, label)?;
                self.assembly.bind(past);
            }
            Expr::Chance(chance) if let Expr::Constant(chance) = &**chance => {
                let chance = chance.chance().ok().filter(|chance| chance.size() == 1)?;
                let threshold = (&chance * &Number::whole(1 << 32)).floor().to_i64()?;
                let threshold = self.assembly.constant(&[threshold.min(u32::MAX.into()) as i32])?;
                self.assembly.jump(Kind::JumpByChance, wanted.into(), threshold, 0, label);
            }
            _ => {
                let Test { mask, a, b } = self.test(condition)?;
                self.assembly.jump(Kind::JumpIf, if wanted { mask } else { ANY_ORDER ^ mask }, a, b, label);
            }
        }
        Some(())
    }

    /// The value of what [`compared_items`] has taken apart.
    pub(super) fn compare_items(&mut self, mask: u8, [xs, i, ys, j]: [&Expr; 4], slot: Option<Slot>) -> Option<Home> {
        let (xs, i, ys, j) = (self.list(xs)?, self.number(i)?, self.list(ys)?, self.number(j)?);
        comparable(xs.item, ys.item)?;
        let truth = self.operation(Kind::CompareItems, slot, (Item::Truth, false), xs.address, ys.address)?;
        let compare = self.assembly.last();
        (compare.mask, compare.c, compare.extra) = (mask, i, j);
        Some(truth)
    }

    pub(super) fn test(&mut self, condition: &Expr) -> Option<Test> {
        let is_zero = |a, zero: bool| Test { mask: if zero { EQUAL } else { LESS | GREATER }, a, b: ZERO };
        match condition {
            Expr::Binary(Operator::Compare(comparison), left, right) if compared_items(condition).is_none() => {
                let (left, right) = (self.value(left, None)?, self.value(right, None)?);
                comparable(left.item, right.item).filter(|()| left.list == right.list)?;
                if left.list {
                    let same = self.operation(Kind::Same, None, (Item::Truth, false), left.address, right.address)?;
                    let equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
                    return equality.then(|| is_zero(same.address, *comparison == Comparison::NotEqual));
                }
                Some(Test { mask: mask(*comparison), a: left.address, b: right.address })
            }
            Expr::Binary(Operator::In, item, list) => {
                let (item, list) = (self.scalar(item)?, self.list(list)?);
                comparable(item.item, list.item)?;
                let count = self.operation(Kind::Count, None, (Item::Whole, false), list.address, item.address)?;
                Some(is_zero(count.address, false))
            }
            Expr::Call(function @ (Function::Any | Function::All), arguments) => {
                let list = self.list(&arguments[0])?;
                list.item.with(Item::Truth)?;
                let all = *function == Function::All;
                let count = self.operation(
                    if all { Kind::Count } else { Kind::Sum },
                    None,
                    (Item::Whole, false),
                    list.address,
                    ZERO,
                )?;
                Some(is_zero(count.address, all))
            }
            Expr::Call(Function::Not, arguments) => {
                self.test(&arguments[0]).map(|test| Test { mask: ANY_ORDER ^ test.mask, ..test })
            }
            _ => {
                let truth = self.scalar(condition)?;
                truth.item.with(Item::Truth).map(|_| is_zero(truth.address, false))
            }
        }
    }
}

/// Words can be compared with words alone, since their cells hold numbers.
pub fn comparable(one: Item, other: Item) -> Option<()> {
    (one.with(other).is_some() || one != Item::Word && other != Item::Word).then_some(())
}
