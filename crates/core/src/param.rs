//! A parameter's declaration. Form, link, flags, help and validation all come from it.

use crate::fraction::{Fraction, canonical};
use crate::input::number::{self, Quantity};
use crate::input::{LONGEST_TEXT, Source, word};
use crate::{Message, Refusal, Values};

#[derive(Clone, Copy)]
pub struct Param {
    pub name: &'static str,
    pub kind: Kind,
    /// In canonical form. A repeated parameter has one line for each time that it is given.
    pub default: &'static str,
    /// Whether it bears on the question at all, given the other parameters.
    pub applies: fn(&Values) -> bool,
    pub role: Role,
}

/// Where a parameter's control goes, and whether a link always spells it out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Shown at first.
    Main,
    /// Shown when the reader unfolds the rest.
    More,
    /// Chooses what to look at and changes no figure, so a link leaves out its default.
    View,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Number(Range),
    Choice(&'static [&'static str]),
    /// A value with a syntax of its own, such as a die or a deck.
    Text(Syntax),
}

#[derive(Clone, Copy)]
pub struct Range {
    pub quantity: Quantity,
    pub min: i64,
    pub max: u64,
    /// A word that may stand for the number: its canonical spelling, then any others.
    pub word: &'static [&'static str],
    pub slider: Option<Slider>,
}

/// The part of a range that is worth dragging through. The number box takes the whole range.
#[derive(Clone, Copy)]
pub enum Slider {
    Linear { min: f64, max: f64, step: f64 },
    Log { min: f64, max: f64 },
}

#[derive(Clone, Copy)]
pub struct Syntax {
    /// Turns any accepted spelling into the canonical one, which it must accept as `Source::Shared`.
    pub tidy: fn(&str, Source) -> Result<String, Refusal>,
    /// Whether a link may give the key several times. The values arrive joined, one to a line.
    pub repeated: bool,
    /// Names the page's editor for this syntax. Without one, the page shows a text box.
    pub editor: Option<&'static str>,
}

impl Param {
    pub const fn new(name: &'static str, kind: Kind, default: &'static str) -> Self {
        Self { name, kind, default, applies: |_| true, role: Role::Main }
    }

    pub const fn role(mut self, role: Role) -> Self {
        self.role = role;
        self
    }

    pub const fn when(mut self, applies: fn(&Values) -> bool) -> Self {
        self.applies = applies;
        self
    }

    pub fn is_repeated(&self) -> bool {
        matches!(self.kind, Kind::Text(Syntax { repeated: true, .. }))
    }

    /// The canonical spelling of `text`.
    pub fn tidy(&self, text: &str, source: Source) -> Result<String, Refusal> {
        let tidied = match self.kind {
            _ if text.len() > LONGEST_TEXT => Err(too_long()),
            Kind::Number(range) => range.tidy(text, source),
            Kind::Choice(names) => word::read(text, names).map(str::to_owned),
            Kind::Text(syntax) => (syntax.tidy)(text, source),
        };
        tidied
            .map_err(|refusal| Refusal { allowed: refusal.allowed.or_else(|| self.allowed()), ..refusal }.at(self.name))
    }

    /// What the parameter takes. A syntax of its own explains that in its refusals.
    pub fn allowed(&self) -> Option<Message> {
        match self.kind {
            Kind::Number(range) => Some(range.allowed()),
            Kind::Choice(names) => Some(Message::new("allowed.choice").text("names", &names.join(", "))),
            Kind::Text(_) => None,
        }
    }
}

pub(crate) fn too_long() -> Refusal {
    Refusal::new(Message::new("input.too-long").count("most", LONGEST_TEXT as u64))
}

impl Range {
    pub const fn count(min: i64, max: u64) -> Self {
        Self { quantity: Quantity::Count, min, max, word: &[], slider: None }
    }

    pub const fn amount(min: i64, max: u64) -> Self {
        Self { quantity: Quantity::Amount, ..Self::count(min, max) }
    }

    /// A share, with a `max` of 1, or any factor that people write with decimals.
    pub const fn share(min: i64, max: u64) -> Self {
        Self { quantity: Quantity::Share, ..Self::count(min, max) }
    }

    pub const fn or_word(mut self, spellings: &'static [&'static str]) -> Self {
        self.word = spellings;
        self
    }

    pub const fn linear(mut self, min: f64, max: f64, step: f64) -> Kind {
        self.slider = Some(Slider::Linear { min, max, step });
        Kind::Number(self)
    }

    pub const fn log(mut self, min: f64, max: f64) -> Kind {
        self.slider = Some(Slider::Log { min, max });
        Kind::Number(self)
    }

    /// The number that `text` means, if it is in range.
    pub fn read(&self, text: &str, source: Source) -> Result<Fraction, Refusal> {
        let checked = number::read(text, self.quantity, source).and_then(|number| {
            if number < self.min.into() || number > self.max.into() {
                Err(Refusal::quoting("input.out-of-range", text))
            } else if self.quantity == Quantity::Count && !number.is_int() {
                Err(Refusal::quoting("input.not-whole", text))
            } else {
                Ok(number)
            }
        });
        checked.map_err(|refusal| refusal.allowing(self.allowed()))
    }

    fn tidy(&self, text: &str, source: Source) -> Result<String, Refusal> {
        if word::read(text, self.word).is_ok() {
            return Ok(self.word[0].to_owned());
        }
        self.read(text, source).map(|number| canonical(&number))
    }

    fn allowed(&self) -> Message {
        let range = match self.quantity {
            Quantity::Count => Message::new("allowed.count"),
            Quantity::Share if self.max == 1 => Message::new("allowed.share"),
            Quantity::Share | Quantity::Amount => Message::new("allowed.number"),
        };
        let range = range.number("min", self.min as f64);
        // A float would misquote the largest seed.
        let range = match self.max {
            max if max < 1 << 53 => range.count("max", max),
            max => range.text("max", &max.to_string()),
        };
        match self.word.first() {
            Some(word) => Message::new("allowed.or-word").message("range", range).text("word", word),
            None => range,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DEBT: Param = Param::new("debt", Kind::Number(Range::count(0, 100).or_word(&["unlimited", "∞"])), "0");

    #[test]
    fn both_ends_of_a_range_and_its_word_are_taken() {
        for (text, tidied) in [("0", "0"), ("1e2", "100"), ("Unlimited", "unlimited"), ("∞", "unlimited")] {
            assert_eq!(DEBT.tidy(text, Source::Typed).as_deref(), Ok(tidied));
        }
    }

    #[test]
    fn a_refusal_names_field_cause_and_range() {
        let long = "1".repeat(LONGEST_TEXT + 1);
        for (text, cause) in
            [("-1", "out-of-range"), ("101", "out-of-range"), ("2.5", "not-whole"), (&long, "too-long")]
        {
            let refusal = DEBT.tidy(text, Source::Typed).unwrap_err();
            assert_eq!(refusal.field, "debt");
            assert_eq!(refusal.cause.key, format!("input.{cause}"));
            assert_eq!(refusal.allowed, DEBT.allowed());
        }
    }
}
