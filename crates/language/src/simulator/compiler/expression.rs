//! Expressions. Each is given the slot that its value is bound for, if any, and may make the value right there.

use super::condition::Test;
use super::patterns::{compared_items, known};
use super::{Compiler, slots_in};
use crate::Value;
use crate::program::{Expr, Slot};
use crate::simulator::code::{ANY_ORDER, Address, Home, Item, Kind, ROOM, UNSET};
use crate::value::{Function, Operator};

pub const WHOLE: (Item, bool) = (Item::Whole, false);

impl Compiler<'_> {
    pub(super) fn assign(&mut self, slot: Slot, expression: &Expr) -> Option<Home> {
        // A list is made item by item, so not on top of one that it is made from.
        let mut reads = Vec::new();
        if self.homes[slot].is_some_and(|home| home.list) {
            slots_in(expression, &mut reads);
        }
        let value = self.value(expression, Some(slot).filter(|slot| !reads.contains(slot)))?;
        let home = self.home_for(Some(slot), value.item, value.list)?;
        if home.address != value.address {
            self.assembly.emit(if home.list { Kind::Copy } else { Kind::Move }, home.address, value.address, 0);
        }
        Some(home)
    }

    pub(super) fn scalar(&mut self, expression: &Expr) -> Option<Home> {
        self.value(expression, None).filter(|value| !value.list)
    }

    pub(super) fn number(&mut self, expression: &Expr) -> Option<Address> {
        self.value(expression, None).and_then(number)
    }

    pub(super) fn list(&mut self, expression: &Expr) -> Option<Home> {
        self.value(expression, None).filter(|value| value.list)
    }

    /// An operation that gives a value of some type.
    pub(super) fn operation(
        &mut self,
        kind: Kind,
        slot: Option<Slot>,
        (item, list): (Item, bool),
        a: Address,
        b: Address,
    ) -> Option<Home> {
        let home = self.home_for(slot, item, list)?;
        self.assembly.emit(kind, home.address, a, b);
        Some(home)
    }

    pub(super) fn value(&mut self, expression: &Expr, slot: Option<Slot>) -> Option<Home> {
        match expression {
            Expr::Constant(value) => self.constant(value),
            Expr::Slot(slot) => self.read(*slot),
            _ if let Some(whole) = known(expression) => self.constant(&Value::whole(whole)),
            _ if let Some((mask, operands)) = compared_items(expression) => self.compare_items(mask, operands, slot),
            Expr::Binary(Operator::Add | Operator::Subtract, ..) => self.sum(expression, slot),
            Expr::Binary(Operator::Compare(_) | Operator::In, ..)
            | Expr::Call(Function::Not | Function::Any | Function::All, _) => {
                let Test { mask, a, b } = self.test(expression)?;
                let truth = self.operation(Kind::Compare, slot, (Item::Truth, false), a, b)?;
                self.assembly.last().mask = mask;
                Some(truth)
            }
            Expr::Binary(operator, left, right) => self.binary(*operator, left, right, slot),
            Expr::Call(function, arguments) => self.call(*function, arguments, slot),
            Expr::And(..) | Expr::Or(..) => {
                self.either(expression, &Expr::Constant(Value::Truth(true)), &Expr::Constant(Value::Truth(false)), slot)
            }
            Expr::If { condition, then, otherwise } => self.either(condition, then, otherwise, slot),
            Expr::Let { slot: bound, value, body } => {
                self.assign(*bound, value)?;
                self.assigned.insert(*bound);
                self.value(body, slot)
            }
            Expr::List(items) => self.listed(items, slot),
            Expr::Comprehension { clauses, item } => self.comprehension(clauses, item, slot),
            Expr::Dice(dice) => self.dice(dice, false, slot),
            Expr::Roll(dice) => self.dice(dice, true, slot),
            Expr::Chance(chance) => self.chance(expression, chance, slot),
            Expr::Pick { items, weights } => self.pick(items, weights.as_deref(), slot),
        }
    }

    pub(super) fn constant(&mut self, value: &Value) -> Option<Home> {
        let (values, mut cells) = match value {
            Value::List(items) if items.len() > ROOM as usize => return None,
            Value::List(items) => (&**items, vec![items.len() as i32]),
            _ => (std::slice::from_ref(value), Vec::new()),
        };
        let mut common = Item::Unknown;
        for value in values {
            let (item, cell) = match value {
                Value::Number(number) => {
                    (Item::Whole, i32::try_from(number.to_i64()?).ok().filter(|cell| *cell != UNSET)?)
                }
                Value::Truth(truth) => (Item::Truth, i32::from(*truth)),
                // A new word moves others, and the next pass puts that right.
                Value::Word(_) => {
                    let words = &mut self.found.words;
                    let position = words.binary_search(value).inspect_err(|place| words.insert(*place, value.clone()));
                    (Item::Word, position.unwrap_or_else(|place| place) as i32)
                }
                Value::List(_) => return None,
            };
            common = common.with(item)?;
            cells.push(cell);
        }
        Some(Home { address: self.assembly.constant(&cells)?, item: common, list: matches!(value, Value::List(_)) })
    }

    fn binary(&mut self, operator: Operator, left: &Expr, right: &Expr, slot: Option<Slot>) -> Option<Home> {
        let (left, right) = (self.value(left, None)?, self.value(right, None)?);
        let (kind, made, a, b) = match (operator, left.list, right.list) {
            (Operator::Index, true, _) => (Kind::Index, (left.item, false), left.address, number(right)?),
            (Operator::Multiply, true, _) => (Kind::Repeat, (left.item, true), left.address, number(right)?),
            (Operator::Multiply, _, true) => (Kind::Repeat, (right.item, true), right.address, number(left)?),
            _ => {
                let kind = match operator {
                    Operator::Multiply => Kind::Multiply,
                    Operator::FloorDivide => Kind::FloorDivide,
                    Operator::Remainder => Kind::Remainder,
                    Operator::Power => Kind::Power,
                    Operator::Range => Kind::Range,
                    _ => return None,
                };
                (kind, (Item::Whole, kind == Kind::Range), number(left)?, number(right)?)
            }
        };
        self.operation(kind, slot, made, a, b)
    }

    pub(super) fn either(
        &mut self,
        condition: &Expr,
        then: &Expr,
        otherwise: &Expr,
        slot: Option<Slot>,
    ) -> Option<Home> {
        let slot = slot.unwrap_or_else(|| self.new_slot());
        let (other, end) = (self.assembly.label(), self.assembly.label());
        self.jump_if(condition, false, other)?;
        self.assign(slot, then)?;
        self.assembly.jump(Kind::Jump, ANY_ORDER, 0, 0, end);
        self.assembly.bind(other);
        let home = self.assign(slot, otherwise)?;
        self.assembly.bind(end);
        Some(home)
    }
}

/// The cell of a value that counts as a number.
pub fn number(value: Home) -> Option<Address> {
    (!value.list && value.item != Item::Word).then_some(value.address)
}
