//! The kinds of value, their order and how they are written.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Number, Problem};

/// A value, cheap to clone.
///
/// `==` and `Hash` tell `true` from `1`, which the language's own [`Comparison`] does not. `Ord` is the order of
/// `sorted`: numbers and truths by size, then words by code point, then lists; `1` goes just before `true`.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Default, PartialEq, Eq)]
pub struct List(pub(super) Arc<Items>);

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Items {
    pub items: Vec<Value>,
    pub size: usize,
    /// How many lists deep the deepest item is.
    pub depth: usize,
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
            Self::List(list) => 1 + list.size(),
            _ => 1,
        }
    }

    pub(super) fn rank(&self) -> u8 {
        match self {
            Self::Number(_) | Self::Truth(_) => 0,
            Self::Word(_) => 1,
            Self::List(_) => 2,
        }
    }

    /// The order of sorting, in which `true` ties with `1`.
    pub(super) fn loose_cmp(&self, other: &Self) -> Ordering {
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

/// The solver's states are mostly lists of small numbers, so those go to the hasher several at a time.
impl Hash for Value {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Number(number) if let Some(whole) = number.to_i64() => hasher.write_i64(whole),
            Self::Number(number) => number.hash(hasher),
            Self::Truth(truth) => hasher.write_u8((*truth).into()),
            Self::Word(word) => word.hash(hasher),
            Self::List(list) => {
                let mut bytes = 1u64;
                for item in list.iter() {
                    match item.to_i64() {
                        Some(small @ -128..128) if bytes >> 56 == 0 => bytes = bytes << 8 | u64::from(small as u8),
                        _ => {
                            hasher.write_u64(std::mem::replace(&mut bytes, 1));
                            item.hash(hasher);
                        }
                    }
                }
                hasher.write_u64(bytes);
            }
        }
    }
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
