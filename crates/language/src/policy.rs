//! A way of playing: what to choose, wherever there is a choice.

use serde::{Deserialize, Serialize};

use crate::program::Slot;
use crate::value::Function;
use crate::{Number, Value};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Policy {
    pub sites: Vec<Site>,
}

/// The choices at one `choose`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Site {
    /// The index of its step in the program.
    pub step: usize,
    /// What the choice depends on.
    pub inputs: Vec<Input>,
    /// The position of the option for each situation, sorted by situation. A situation has a value for each input, or `None` where the
    /// slot is unset. It is taken before the step evaluates its options.
    pub choices: Vec<(Vec<Option<Value>>, usize)>,
}

/// A slot that a choice depends on. A number past a bound counts as that bound.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub slot: Slot,
    pub least: Option<Number>,
    pub most: Option<Number>,
    /// Bit `n` is set if the order of the lists `n` deep in it matters. The others count as sorted.
    pub ordered: u16,
}

impl Policy {
    /// The position of the option to take at a step, or `None` in a situation that the policy does not cover.
    pub fn choice(&self, step: usize, read: &dyn Fn(Slot) -> Option<Value>) -> Option<usize> {
        let site = self.sites.iter().find(|site| site.step == step)?;
        let situation: Vec<_> = site.inputs.iter().map(|input| Some(input.held(read(input.slot)?))).collect();
        let found = site.choices.binary_search_by(|(known, _)| known.cmp(&situation)).ok()?;
        Some(site.choices[found].1)
    }
}

impl Input {
    /// The value that stands for this one in a situation.
    pub fn held(&self, value: Value) -> Value {
        match (&value, &self.least, &self.most) {
            (Value::Number(number), Some(least), _) if number < least => least.clone().into(),
            (Value::Number(number), _, Some(most)) if number > most => most.clone().into(),
            _ => sorted(&value, self.ordered).unwrap_or(value),
        }
    }
}

/// Sorts the lists whose order does not matter. `None` if there is nothing to do.
fn sorted(value: &Value, ordered: u16) -> Option<Value> {
    let Value::List(items) = value else { return None };
    let mut changed = None;
    for (place, item) in items.iter().enumerate() {
        if let Some(item) = sorted(item, ordered >> 1) {
            changed.get_or_insert_with(|| items.to_vec())[place] = item;
        }
    }
    let changed = changed.and_then(|items| Value::list(items).ok());
    let list = changed.as_ref().unwrap_or(value);
    if ordered & 1 == 1 || list.items().is_ok_and(|items| items.is_sorted()) {
        return changed;
    }
    Function::Sorted.apply(std::slice::from_ref(list)).ok()
}
