//! The built-in functions that leave nothing to chance.

use super::Compiler;
use super::condition::{ZERO, comparable};
use super::expression::{WHOLE, number};
use super::patterns::{is_at_hand, is_plain};
use crate::program::{Expr, Slot};
use crate::simulator::code::{EQUAL, GREATER, Home, Item, Kind};
use crate::value::{Function, Operator};

impl Compiler<'_> {
    pub(super) fn call(&mut self, function: Function, arguments: &[Expr], slot: Option<Slot>) -> Option<Home> {
        match (function, arguments) {
            (Function::Floor, [Expr::Binary(Operator::Divide, above, below)]) => {
                let (above, below) = (self.number(above)?, self.number(below)?);
                return self.operation(Kind::FloorDivide, slot, WHOLE, above, below);
            }
            (Function::Abs, [only]) => return self.absolute(only, slot),
            (Function::Highest | Function::Lowest, [Expr::Roll(dice), kept]) if is_plain(dice) && is_at_hand(kept) => {
                return self.kept_dice(dice, kept, function == Function::Highest, slot);
            }
            _ => {}
        }
        let first = self.value(&arguments[0], None)?;
        let whole = |address| Home { address, item: Item::Whole, list: false };
        let (kind, made, b) = match (function, first.list) {
            (Function::Min | Function::Max, false) if arguments.len() > 1 => {
                let kind = if function == Function::Min { Kind::Min } else { Kind::Max };
                let (mut best, mut rest) = (first, &arguments[1..]);
                while let [next, later @ ..] = rest {
                    let second = self.scalar(next)?;
                    let third = if let [third, ..] = later { self.scalar(third)? } else { second };
                    rest = later.get(1..).unwrap_or_default();
                    let made = (best.item.with(second.item)?.with(third.item)?, false);
                    best =
                        self.operation(kind, slot.filter(|_| rest.is_empty()), made, best.address, second.address)?;
                    self.assembly.last().c = third.address;
                }
                return Some(best);
            }
            (Function::Floor | Function::Ceil | Function::AsWhole, false) => return number(first).map(whole),
            (Function::AsCount, false) => {
                let sound = self.assembly.label();
                self.assembly.jump(Kind::JumpIf, EQUAL | GREATER, number(first)?, ZERO, sound);
                self.assembly.emit(Kind::GiveUp, 0, 0, 0);
                self.assembly.bind(sound);
                return Some(whole(first.address));
            }
            (Function::Negate, false) => return self.operation(Kind::Subtract, slot, WHOLE, ZERO, number(first)?),
            (Function::AsList, true) => return Some(first),
            (Function::Len, true) => return Some(whole(first.address)),
            (Function::Sum, true) if first.item != Item::Word => (Kind::Sum, WHOLE, 0),
            (Function::Min | Function::Max, true) if arguments.len() == 1 => (Kind::Extreme, (first.item, false), 0),
            (Function::Sorted, true) => (Kind::Sorted, (first.item, true), 0),
            (Function::Unique, true) => (Kind::Unique, (first.item, true), 0),
            (Function::Highest | Function::Lowest, true) => {
                (Kind::Keep, (first.item, true), self.number(&arguments[1])?)
            }
            (Function::Count, true) => {
                let wanted = self.scalar(&arguments[1])?;
                comparable(first.item, wanted.item)?;
                (Kind::Count, WHOLE, wanted.address)
            }
            _ => return None,
        };
        let value = self.operation(kind, slot, made, first.address, b)?;
        self.assembly.last().mask = matches!(function, Function::Max | Function::Highest).into();
        Some(value)
    }
}
