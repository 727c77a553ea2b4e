//! What is wrong with the rules, before it has a language.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Bytes of the text that was passed in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The empty span where this one ends.
    pub fn after(self) -> Self {
        Self { start: self.end, end: self.end }
    }

    /// From the start of this span to the end of another.
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

/// The value for one blank of a message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arg {
    /// Shown as it is. It may be a user's text.
    Text(String),
    /// Shown in the reader's number format.
    Count(u64),
}

/// A catalogue key with the values for its blanks. It becomes a [`Mistake`] once it has a place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem(Box<Said>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Said {
    key: Cow<'static, str>,
    args: Vec<(Cow<'static, str>, Arg)>,
}

impl Problem {
    /// `key` is a whole catalogue key, such as `language.division-by-zero`.
    #[cold]
    pub fn new(key: &'static str) -> Self {
        Self(Box::new(Said { key: key.into(), args: Vec::new() }))
    }

    /// Quotes a value or a user's text, cut short so that a long list can't swamp the message.
    pub fn with(mut self, name: &'static str, value: &dyn Display) -> Self {
        const LONGEST: usize = 60;
        let mut text = value.to_string();
        if let Some((cut, _)) = text.char_indices().nth(LONGEST) {
            text.truncate(cut);
            text.push('…');
        }
        self.0.args.push((name.into(), Arg::Text(text)));
        self
    }

    pub fn count(mut self, name: &'static str, count: u64) -> Self {
        self.0.args.push((name.into(), Arg::Count(count)));
        self
    }

    pub fn key(&self) -> &str {
        &self.0.key
    }

    pub fn args(&self) -> impl Iterator<Item = (&str, &Arg)> {
        self.0.args.iter().map(|(name, arg)| (&**name, arg))
    }

    pub fn at(self, span: Span, line: u32) -> Mistake {
        Mistake { problem: self, span, line, offers: Vec::new() }
    }
}

/// Text that could stand in place of a span.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub span: Span,
    pub text: String,
}

impl Offer {
    /// The rules with this offer taken.
    pub fn apply(&self, rules: &str) -> String {
        [&rules[..self.span.start as usize], &self.text, &rules[self.span.end as usize..]].concat()
    }
}

/// A refusal of the text, a remark on it, or a fault in a play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mistake {
    pub problem: Problem,
    pub span: Span,
    /// The first line is 1.
    pub line: u32,
    pub offers: Vec<Offer>,
}

impl Mistake {
    pub fn key(&self) -> &str {
        self.problem.key()
    }

    /// A mistake whose line is filled in on its way out of the crate.
    pub(crate) fn new(key: &'static str, span: Span) -> Self {
        Problem::new(key).at(span, 0)
    }

    pub(crate) fn past_limit(key: &'static str, limit: usize, span: Span) -> Self {
        Problem::new(key).count("limit", limit as u64).at(span, 0)
    }

    pub(crate) fn too_deep(span: Span) -> Self {
        Self::past_limit("language.too-deep", crate::limits::NESTING, span)
    }

    pub(crate) fn with(mut self, name: &'static str, value: &dyn Display) -> Self {
        self.problem = self.problem.with(name, value);
        self
    }

    /// Offers text in place of the mistake itself.
    pub(crate) fn offer(self, text: &str) -> Self {
        let span = self.span;
        self.offer_at(span, text)
    }

    pub(crate) fn offer_at(mut self, span: Span, text: &str) -> Self {
        self.offers.push(Offer { span, text: text.to_owned() });
        self
    }
}
