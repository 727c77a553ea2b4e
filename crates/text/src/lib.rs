//! All of Saikoro's display text and number formats, in English and Japanese.
//!
//! This crate serves Saikoro's page, charts and command line. It promises no stable interface.
#![doc(hidden)]

mod catalogue;
pub mod export;
mod figure;
mod number;
mod story;

use saikoro_core::experiment::Declaration;
use saikoro_core::{Arg, Message, Refusal};

pub use self::catalogue::Catalogue;
pub use self::figure::FigureText;
pub use self::story::story;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Japanese,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Japanese];

    /// Reads a tag such as `ja-JP` or `ja_JP.UTF-8`. Any other language gets English.
    pub fn from_tag(tag: &str) -> Self {
        let primary = tag.split(['-', '_', '.']).next().unwrap_or(tag);
        if primary.eq_ignore_ascii_case("ja") { Self::Japanese } else { Self::English }
    }

    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Japanese => "ja",
        }
    }
}

/// Says things in one language.
#[derive(Clone, Copy)]
pub struct Text {
    pub language: Language,
    catalogue: &'static Catalogue,
}

impl Text {
    pub fn new(language: Language) -> Self {
        Self { language, catalogue: Catalogue::of(language) }
    }

    pub fn has(&self, key: &str) -> bool {
        self.catalogue.get(key).is_some()
    }

    /// The text of a key that has no blanks.
    pub fn get(&self, key: &str) -> String {
        self.say(&Message::new(key))
    }

    /// Fills each `{name}` with its value, and each `{name|one|many}` with the word that suits its number.
    /// What is missing shows as `⟦key⟧`, which the tests look for.
    pub fn say(&self, message: &Message) -> String {
        let Some(mut rest) = self.catalogue.get(&message.key) else {
            return format!("⟦{}⟧", message.key);
        };
        let mut said = String::new();
        while let Some((before, (blank, after))) = rest.split_once('{').and_then(|(a, b)| Some((a, b.split_once('}')?)))
        {
            let (name, words) = blank.split_once('|').unwrap_or((blank, ""));
            said += before;
            said += &match (message.args.get(name), words.split_once('|')) {
                (Some(arg), Some((one, many))) => if *arg == Arg::Number(1.0) { one } else { many }.to_owned(),
                (Some(arg), None) => self.arg(arg),
                (None, _) => format!("⟦{}:{name}⟧", message.key),
            };
            rest = after;
        }
        said + rest
    }

    /// The cause, and what the field takes.
    pub fn explain(&self, refusal: &Refusal) -> String {
        self.sentences([&refusal.cause].into_iter().chain(&refusal.allowed))
    }

    /// The field by its label and its key, the cause, what it takes, and what may have been meant.
    pub fn refusal(&self, experiment: Option<&Declaration>, refusal: &Refusal) -> String {
        let label = match experiment {
            Some(experiment) => experiment.label(&refusal.field),
            None => Message::new(&format!("param.{}", refusal.field)),
        };
        let whole = Message::new(if self.has(&label.key) { "refusal.labelled" } else { "refusal" })
            .message("label", label)
            .text("field", &refusal.field)
            .text("explanation", &self.explain(refusal));
        let offers = refusal.offers.iter().map(|offer| Message::new("refusal.offer").text("text", offer)).collect();
        let offers = Message::new("refusal.offers").list("offers", offers);
        self.sentences([&whole].into_iter().chain((!refusal.offers.is_empty()).then_some(&offers)))
    }

    /// Several messages as one paragraph.
    pub fn sentences<'a>(&self, messages: impl IntoIterator<Item = &'a Message>) -> String {
        let said: Vec<String> = messages.into_iter().map(|message| self.say(message)).collect();
        said.join(if self.language == Language::Japanese { "" } else { " " })
    }

    fn arg(&self, arg: &Arg) -> String {
        match arg {
            Arg::Text(text) => text.clone(),
            Arg::Number(number) => self.number(*number),
            Arg::Chance(chance) => self.chance(*chance),
            Arg::Message(message) => self.say(message),
            Arg::List(items) => {
                let items: Vec<String> = items.iter().map(|item| self.arg(item)).collect();
                items.join(if self.language == Language::Japanese { "、" } else { ", " })
            }
        }
    }
}
