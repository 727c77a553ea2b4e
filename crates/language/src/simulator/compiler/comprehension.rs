//! Lists that are made item by item.

use super::Compiler;
use super::condition::ZERO;
use crate::program::{Clause, Expr, Slot};
use crate::simulator::code::{Address, Home, Item, Kind};
use crate::value::Operator;

impl Compiler<'_> {
    /// `[a, b, …]`
    pub(super) fn listed(&mut self, items: &[Expr], slot: Option<Slot>) -> Option<Home> {
        let list = slot.unwrap_or_else(|| self.new_slot());
        self.operation(Kind::Move, Some(list), (Item::Unknown, true), ZERO, 0)?;
        items.iter().try_for_each(|item| self.gather(&[], item, list, None))?;
        self.homes[list]
    }

    pub(super) fn comprehension(&mut self, clauses: &[Clause], item: &Expr, slot: Option<Slot>) -> Option<Home> {
        let list = slot.unwrap_or_else(|| self.new_slot());
        let address = self.home_for(Some(list), Item::Unknown, true)?.address;
        self.gather(clauses, item, list, Some(address))?;
        self.homes[list]
    }

    /// Adds an item to a list, for each way through some clauses. The outermost `for` is given the list to empty.
    fn gather(&mut self, clauses: &[Clause], item: &Expr, list: Slot, emptied: Option<Address>) -> Option<()> {
        let end = self.assembly.label();
        match clauses {
            [] => {
                let item = self.scalar(item)?;
                self.operation(Kind::Push, Some(list), (item.item, true), item.address, 0)?;
                return Some(());
            }
            [Clause::If(condition), inner @ ..] => {
                self.jump_if(condition, false, end)?;
                self.gather(inner, item, list, None)?;
            }
            [Clause::For { slot, items }, inner @ ..] => {
                // A range is never made, as the variable itself counts. A list has its positions counted.
                let (counter, first, last, indexed) = if let Expr::Binary(Operator::Range, first, last) = items {
                    let (first, last) = (self.number(first)?, self.number(last)?);
                    (self.home_for(Some(*slot), Item::Whole, false)?.address, first, last, None)
                } else {
                    let items = self.list(items)?;
                    (self.assembly.allocate(1)?, self.assembly.constant(&[1])?, items.address, Some(items.item))
                };
                self.assembly.jump(Kind::Begin, indexed.is_none().into(), first, last, end);
                (self.assembly.last().to, self.assembly.last().c) = (counter, emptied.unwrap_or(counter));
                let body = self.assembly.label();
                self.assembly.bind(body);
                if let Some(item) = indexed {
                    self.operation(Kind::Index, Some(*slot), (item, false), last, counter)?;
                }
                self.assigned.insert(*slot);
                let (to, pushed) = if inner.is_empty() {
                    let item = self.scalar(item)?;
                    (self.home_for(Some(list), item.item, true)?.address, item.address)
                } else {
                    self.gather(inner, item, list, None).map(|()| (0, 0))?
                };
                self.assembly.jump(Kind::Next, inner.is_empty().into(), counter, last, body);
                (self.assembly.last().to, self.assembly.last().c) = (to, pushed);
            }
        }
        self.assembly.bind(end);
        Some(())
    }
}
