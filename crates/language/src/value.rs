//! The language's values, and what its operators and functions make of them. Nothing here is left to chance.

mod function;
mod operator;

use std::cmp::Ordering;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use self::function::Function;
pub use self::operator::{Comparison, Operator};
use crate::{Number, Problem, limits};

/// A value, cheap to clone.
///
/// `==` and `Hash` tell `true` from `1`, which the language's own [`Comparison`] does not. `Ord` is the order of
/// `sorted`: numbers and truths by size, then words by code point, then lists; `1` goes just before `true`.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Value {
    Number(Number),
    Truth(bool),
    Word(Word),
    List(List),
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Word(Arc<String>);

/// Items within the limits of size and depth. It derefs to a slice.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct List(Arc<Items>);

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Items {
    items: Vec<Value>,
    size: usize,
    /// How many lists deep the deepest item is.
    depth: usize,
}

impl Value {
    #[inline(always)]
    pub const fn whole(whole: i64) -> Self {
        Self::Number(Number::whole(whole))
    }

    /// The number, if it is a whole one that fits.
    #[inline(always)]
    pub fn to_i64(&self) -> Option<i64> {
        if let Self::Number(number) = self { number.to_i64() } else { None }
    }

    pub fn word(word: &str) -> Self {
        Self::Word(word.to_owned().into())
    }

    pub fn list(items: Vec<Self>) -> Result<Self, Problem> {
        List::new(items).map(Self::List)
    }

    /// What it takes up in a list: 1, or more for a long number, or 1 and the size of its items for a list.
    #[inline(always)]
    pub fn size(&self) -> usize {
        match self {
            Self::Number(number) => number.size(),
            Self::List(list) => 1 + list.0.size,
            _ => 1,
        }
    }

    fn depth(&self) -> usize {
        if let Self::List(list) = self { 1 + list.0.depth } else { 0 }
    }

    /// Wherever a number is needed, a truth counts as 1 or 0.
    pub fn number(&self) -> Result<Number, Problem> {
        match self {
            Self::Number(number) => Ok(number.clone()),
            Self::Truth(truth) => Ok(Number::whole(i64::from(*truth))),
            _ => Err(Problem::new("language.needs-number").with("value", self)),
        }
    }

    /// A whole number of any size.
    pub fn whole_number(&self) -> Result<Number, Problem> {
        let number = self.number()?;
        if number.is_whole() { Ok(number) } else { Err(Problem::new("language.needs-whole").with("value", self)) }
    }

    /// A whole number that is not negative. One too large for the type is given as the largest.
    pub fn count(&self) -> Result<u64, Problem> {
        let number = self.number()?;
        if !number.is_whole() || number.is_negative() {
            return Err(Problem::new("language.needs-count").with("value", self));
        }
        Ok(number.to_i64().map_or(u64::MAX, |count| count as u64))
    }

    /// A number from 0 to 1, as `chance` takes.
    pub fn chance(&self) -> Result<Number, Problem> {
        let number = self.number()?;
        if number.is_negative() || number > Number::ONE {
            return Err(Problem::new("language.needs-chance").with("value", self));
        }
        Ok(number)
    }

    pub fn truth(&self) -> Result<bool, Problem> {
        if let Self::Truth(truth) = self {
            Ok(*truth)
        } else {
            Err(Problem::new("language.needs-truth").with("value", self))
        }
    }

    pub fn items(&self) -> Result<&List, Problem> {
        if let Self::List(list) = self {
            Ok(list)
        } else {
            Err(Problem::new("language.needs-list").with("value", self))
        }
    }

    /// A list with something in it, as `pick`, `choose`, `min`, `max` and a die's faces need.
    pub fn options(&self) -> Result<&List, Problem> {
        let items = self.items()?;
        if items.is_empty() { Err(Problem::new("language.empty-list")) } else { Ok(items) }
    }

    /// The weights of `pick` for so many items: one each, none negative and not all zero.
    pub fn weights(&self, items: usize) -> Result<Vec<Number>, Problem> {
        let weights = self.items()?.iter().map(Self::number).collect::<Result<Vec<_>, _>>()?;
        if weights.len() != items {
            return Err(Problem::new("language.weights-length").with("weights", self).count("items", items as u64));
        }
        if weights.iter().any(Number::is_negative) || weights.iter().all(Number::is_zero) {
            return Err(Problem::new("language.weights").with("weights", self));
        }
        Ok(weights)
    }

    /// How many cards `draw` takes from this deck: `count` of them, or else one.
    pub fn draws(&self, count: Option<&Self>) -> Result<usize, Problem> {
        let left = self.items()?.len();
        let wanted = count.unwrap_or(const { &Self::whole(1) });
        match wanted.count()? {
            count if count <= left as u64 => Ok(count as usize),
            _ if left == 0 => Err(Problem::new("language.empty-deck")),
            _ => Err(Problem::new("language.short-deck").with("count", wanted).with("deck", self)),
        }
    }

    /// Refuses a list, which can't be a result.
    pub fn shown(self) -> Result<Self, Problem> {
        if let Self::List(_) = self { Err(Problem::new("language.result-list").with("value", &self)) } else { Ok(self) }
    }

    /// Where `self[index]` is in the slice.
    pub fn position(&self, index: &Self) -> Result<usize, Problem> {
        let length = self.items()?.len();
        match index.number()?.to_i64() {
            Some(index) if 1 <= index && index <= length as i64 => Ok(index as usize - 1),
            _ => Err(Problem::new("language.index")
                .with("index", index)
                .with("list", self)
                .count("length", length as u64)),
        }
    }

    /// `self[i][j]…`
    pub fn item(&self, indices: &[Self]) -> Result<&Self, Problem> {
        indices.iter().try_fold(self, |list, index| Ok(&list.items()?[list.position(index)?]))
    }

    /// `self[i][j]… = item`. After a problem, `self` is of no further use.
    pub fn set_item(&mut self, indices: &[Self], item: Self) -> Result<(), Problem> {
        let [index, inner @ ..] = indices else {
            *self = item;
            return Ok(());
        };
        let position = self.position(index)?;
        let Self::List(list) = self else { return Ok(()) };
        let list = Arc::make_mut(&mut list.0);
        let place = &mut list.items[position];
        let (old_size, old_depth) = (place.size(), place.depth());
        place.set_item(inner, item)?;
        list.size = list.size - old_size + place.size();
        if place.depth() != old_depth {
            list.depth = list.items.iter().map(Self::depth).max().unwrap_or(0);
        }
        list.check()
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Number(_) | Self::Truth(_) => 0,
            Self::Word(_) => 1,
            Self::List(_) => 2,
        }
    }

    /// The order of sorting, in which `true` ties with `1`.
    fn loose_cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a.cmp(b),
            (Self::Word(a), Self::Word(b)) => a.0.cmp(&b.0),
            (Self::List(a), Self::List(b)) => first_difference(a, b, Self::loose_cmp),
            _ if self.rank() != other.rank() => self.rank().cmp(&other.rank()),
            _ => self.number().ok().cmp(&other.number().ok()),
        }
    }
}

fn first_difference(a: &[Value], b: &[Value], order: fn(&Value, &Value) -> Ordering) -> Ordering {
    a.iter().zip(b).map(|(a, b)| order(a, b)).find(|order| order.is_ne()).unwrap_or(a.len().cmp(&b.len()))
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Some(a), Some(b)) = (self.to_i64(), other.to_i64()) {
            return a.cmp(&b);
        }
        self.loose_cmp(other).then_with(|| match (self, other) {
            (Self::List(a), Self::List(b)) => first_difference(a, b, Self::cmp),
            _ => matches!(self, Self::Truth(_)).cmp(&matches!(other, Self::Truth(_))),
        })
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<Number> for Value {
    #[inline(always)]
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

/// As it would be written in the rules: `1/2`, `true`, `"win"`, `[1, 2]`.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Truth(truth) => truth.fmt(out),
            Self::Word(word) => write!(out, "\"{}\"", word.0),
            Self::List(list) => {
                out.write_str("[")?;
                for (position, item) in list.iter().enumerate() {
                    write!(out, "{}{item}", if position == 0 { "" } else { ", " })?;
                }
                out.write_str("]")
            }
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl Deref for Word {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl From<String> for Word {
    fn from(word: String) -> Self {
        Self(Arc::new(word))
    }
}

impl From<Word> for String {
    fn from(word: Word) -> Self {
        (*word.0).clone()
    }
}

impl List {
    pub fn new(items: Vec<Value>) -> Result<Self, Problem> {
        let size = items.iter().fold(0, |size: usize, item| size.saturating_add(item.size()));
        let items = Items { size, depth: items.iter().map(Value::depth).max().unwrap_or(0), items };
        items.check()?;
        Ok(Self(Arc::new(items)))
    }

    pub fn push(&mut self, item: Value) -> Result<(), Problem> {
        let list = Arc::make_mut(&mut self.0);
        list.size += item.size();
        list.depth = list.depth.max(item.depth());
        list.items.push(item);
        list.check()
    }

    /// Takes out the item at a position in the slice, and keeps the others in order.
    pub fn remove(&mut self, position: usize) -> Value {
        let list = Arc::make_mut(&mut self.0);
        let item = list.items.remove(position);
        list.size -= item.size();
        if item.depth() > 0 {
            list.depth = list.items.iter().map(Value::depth).max().unwrap_or(0);
        }
        item
    }

    /// The problem of a list past [`limits::LIST_SIZE`].
    pub fn too_long() -> Problem {
        Problem::new("language.list-too-long").count("limit", limits::LIST_SIZE as u64)
    }
}

impl Items {
    fn check(&self) -> Result<(), Problem> {
        if self.size > limits::LIST_SIZE {
            return Err(List::too_long());
        }
        if self.depth >= limits::LIST_DEPTH {
            return Err(Problem::new("language.list-too-deep").count("limit", limits::LIST_DEPTH as u64));
        }
        Ok(())
    }
}

impl Deref for List {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        &self.0.items
    }
}

impl fmt::Debug for List {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.items.fmt(out)
    }
}

impl Serialize for List {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.items.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for List {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(Vec::deserialize(deserializer)?).map_err(|problem| serde::de::Error::custom(problem.key()))
    }
}
