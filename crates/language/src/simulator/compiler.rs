//! Compiles a program to typed code, step by step.
//!
//! A slot has the type of what is assigned to it. A step with a fraction, a list of lists or a slot of two types is left
//! to the walker, and so are the slots that it writes. Each finding can affect earlier steps, so the program is compiled
//! again until nothing new is learned. Throughout, `None` means that there is no code for something.

mod assembly;
mod assigned;
mod call;
mod chance;
mod comprehension;
mod condition;
mod expression;
mod patterns;
mod sum;

use self::assembly::{Assembly, Label};
use self::assigned::{SlotSet, assigned_before};
use super::code::{ANY_ORDER, Code, Home, Item, Kind, ROOM, UNSET};
use crate::program::{Action, Expr, Place, Slot};
use crate::{Program, Value};

const MOST_PASSES: usize = 16;

/// What one pass tells the next.
#[derive(Clone, PartialEq)]
struct Findings {
    /// The type of each slot's items, and whether it is a list.
    types: Vec<Option<(Item, bool)>>,
    walked: Vec<bool>,
    /// The slots that may be read while unset.
    doubtful: Vec<bool>,
    words: Vec<Value>,
}

struct Compiler<'a> {
    program: &'a Program,
    found: Findings,
    assembly: Assembly,
    /// For the walker's slots, and then for those that only the compiler has.
    homes: Vec<Option<Home>>,
    /// The slots that are sure to be set here.
    assigned: SlotSet,
    modifiers: Vec<crate::dice::Modifiers>,
    walks: Vec<Vec<Slot>>,
}

pub fn compile(program: &Program) -> Option<Code> {
    let slots = program.variables.len() + program.results.len() + usize::from(program.objective.is_some());
    let assigned = assigned_before(program);
    let mut known = Findings {
        types: vec![None; slots],
        walked: vec![false; slots],
        doubtful: vec![false; slots],
        words: Vec::new(),
    };
    for _ in 0..MOST_PASSES {
        let (homes, modifiers, walks) = Default::default();
        let assembly = Assembly::new(program.steps.len() + 1);
        let mut compiler =
            Compiler { program, found: known.clone(), assembly, homes, assigned: SlotSet::EMPTY, modifiers, walks };
        compiler.pass(&assigned)?;
        let Compiler { found, assembly, mut homes, modifiers, walks, .. } = compiler;
        if found == known {
            homes.truncate(slots);
            let (ops, origins, memory) = assembly.finish()?;
            return Some(Code { ops, origins, memory, homes, words: found.words, modifiers, walks });
        }
        known = found;
    }
    None
}

impl Compiler<'_> {
    /// A step's label is its index.
    fn pass(&mut self, assigned: &[SlotSet]) -> Option<()> {
        for slot in 0..self.found.types.len() {
            let home = self.found.types[slot]
                .filter(|_| !self.found.walked[slot])
                .and_then(|(item, list)| self.fresh(item, list));
            self.homes.push(home);
            self.unset(slot)?;
        }
        let steps = &self.program.steps;
        let mut targets = vec![false; steps.len() + 1];
        for step in steps {
            if let Action::Jump(target) | Action::Branch { otherwise: target, .. } = step.action {
                targets[target] = true;
            }
        }
        for (index, step) in steps.iter().enumerate() {
            if targets[index] {
                self.assembly.bind(index);
            }
            self.assembly.begin_step(index, step.cost);
            self.assigned = assigned[index];
            let mark = self.assembly.mark();
            if self.action(&step.action, index).is_none() {
                self.assembly.rewind(mark);
                self.walk(&step.action);
            }
        }
        self.assembly.bind(steps.len());
        self.assembly.emit(Kind::Finish, 0, 0, 0);
        Some(())
    }

    fn action(&mut self, action: &Action, index: usize) -> Option<()> {
        let first_output = self.program.variables.len();
        match action {
            Action::Set { place: Place { slot, indices }, value } => match &indices[..] {
                [] => self.assign(*slot, value).map(drop)?,
                [index] => {
                    let (index, item) = (self.number(index)?, self.scalar(value)?);
                    self.read(*slot)?;
                    let list = self.home_for(Some(*slot), item.item, true)?;
                    self.assembly.emit(Kind::SetItem, list.address, index, item.address);
                }
                _ => return None,
            },
            Action::Push { list, item } => {
                let item = self.scalar(item)?;
                self.operation(Kind::Push, Some(*list), (item.item, true), item.address, 0)?;
            }
            Action::Unset(slots) if slots.iter().any(|slot| self.found.walked[*slot]) => return None,
            Action::Unset(slots) => slots.iter().try_for_each(|slot| self.unset(*slot))?,
            Action::Draw { from, count, into } => {
                let count = count.as_ref().map(|count| self.number(count));
                let deck = self.read(from.slot).filter(|deck| deck.list && from.indices.is_empty())?;
                match count {
                    None => self.operation(Kind::Draw, Some(*into), (deck.item, false), deck.address, 0)?,
                    Some(count) => {
                        self.operation(Kind::DrawMany, Some(*into), (deck.item, true), deck.address, count?)?
                    }
                };
            }
            Action::Choose { options, into } => {
                (0..first_output).for_each(|slot| self.doubt(slot));
                let options = self.list(options)?;
                self.operation(Kind::Choose, Some(*into), (options.item, false), options.address, 0)?;
            }
            Action::Branch { condition, otherwise } => self.jump_if(condition, false, *otherwise)?,
            Action::Jump(target) if *target <= index => self.assembly.loop_back(*target, index + 1),
            Action::Jump(target) if *target == index + 1 => {}
            Action::Jump(target) => self.assembly.jump(Kind::Jump, ANY_ORDER, 0, 0, *target),
            Action::Given(condition) => {
                let onward: Label = self.assembly.label();
                self.jump_if(condition, true, onward)?;
                self.assembly.emit(Kind::Discard, 0, 0, 0);
                self.assembly.bind(onward);
            }
            Action::Plot(value) => {
                let value = self.value(value, None).filter(|value| value.item != Item::Word)?;
                if value.list {
                    self.assembly.emit(Kind::Plot, value.address, value.address, 0);
                }
            }
            Action::Show { result, value } => {
                self.assign(first_output + result, value).filter(|shown| !shown.list).map(drop)?
            }
            Action::Objective(value) => {
                let value = self.number(value)?;
                self.operation(
                    Kind::Move,
                    Some(first_output + self.program.results.len()),
                    (Item::Whole, false),
                    value,
                    0,
                )?;
            }
            Action::Fail(_) => self.assembly.emit(Kind::GiveUp, 0, 0, 0),
        }
        Some(())
    }

    fn walk(&mut self, action: &Action) {
        let first_output = self.program.variables.len();
        let mut reads = Vec::new();
        let written = match action {
            Action::Set { place: Place { slot, .. }, .. } | Action::Push { list: slot, .. } => vec![*slot],
            Action::Unset(slots) => slots.clone(),
            Action::Draw { from, into, .. } => vec![from.slot, *into],
            Action::Choose { into, .. } => {
                reads.extend(0..first_output);
                vec![*into]
            }
            Action::Show { result, .. } => vec![first_output + result],
            Action::Objective(_) => vec![first_output + self.program.results.len()],
            _ => Vec::new(),
        };
        for slot in written {
            (self.found.walked[slot], self.homes[slot]) = (true, None);
        }
        action.operands().into_iter().for_each(|operand| slots_in(operand, &mut reads));
        reads.iter().for_each(|slot| self.doubt(*slot));
        let otherwise =
            if let Action::Branch { otherwise, .. } = action { *otherwise } else { self.program.steps.len() };
        self.assembly.jump(Kind::Walk, 0, 0, 0, otherwise);
        self.assembly.last().extra = self.walks.len() as u16;
        self.walks.push(reads);
    }

    /// Notes a slot that is read here, if it may be unset.
    fn doubt(&mut self, slot: Slot) {
        self.found.doubtful[slot] |= !self.assigned.has(slot);
    }

    fn unset(&mut self, slot: Slot) -> Option<()> {
        if let Some(home) = self.homes[slot].filter(|_| self.found.doubtful[slot]) {
            let unset = self.assembly.constant(&[UNSET])?;
            self.assembly.emit(Kind::Move, home.address, unset, 0);
        }
        Some(())
    }

    fn read(&mut self, slot: Slot) -> Option<Home> {
        let home = self.homes[slot]?;
        if !self.assigned.has(slot) {
            self.doubt(slot);
            self.assembly.emit(Kind::Check, 0, home.address, 0);
        }
        Some(home)
    }

    fn fresh(&mut self, item: Item, list: bool) -> Option<Home> {
        Some(Home { address: self.assembly.allocate(if list { 1 + ROOM as usize } else { 1 })?, item, list })
    }

    /// Where to put a value of some type: in a slot, which learns that type, or else somewhere new.
    fn home_for(&mut self, slot: Option<Slot>, item: Item, list: bool) -> Option<Home> {
        let Some(slot) = slot else { return self.fresh(item, list) };
        let home = match self.homes[slot] {
            _ if self.found.walked.get(slot) == Some(&true) => return None,
            Some(home) if home.list == list => Home { item: home.item.with(item)?, ..home },
            Some(_) => return None,
            None => self.fresh(item, list)?,
        };
        self.homes[slot] = Some(home);
        if let Some(known) = self.found.types.get_mut(slot) {
            *known = Some((home.item, list));
        }
        Some(home)
    }

    /// A slot of the compiler's own, for a value that is made in more than one place.
    fn new_slot(&mut self) -> Slot {
        self.homes.push(None);
        self.homes.len() - 1
    }
}

fn slots_in(expression: &Expr, slots: &mut Vec<Slot>) {
    match expression {
        Expr::Slot(slot) if !slots.contains(slot) => slots.push(*slot),
        _ => expression.operands().into_iter().for_each(|operand| slots_in(operand, slots)),
    }
}
