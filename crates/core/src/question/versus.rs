//! `versus=deck:4x13`: the same question with some parameters changed.

use super::given::{tidy, within};
use super::{NEW_SEED, SEED};
use crate::experiment::Declaration;
use crate::input::Source;
use crate::link::Link;
use crate::report::Keyed;
use crate::{Message, Refusal};

pub const MOST_VERSUS: usize = 9;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Versus {
    /// Canonical texts by parameter, in the order of their declaration.
    pub overrides: Keyed<String>,
}

impl Versus {
    pub(super) fn read_all(link: &Link, variable: Option<char>) -> Result<Vec<Self>, Refusal> {
        let mut entries = link.given("versus");
        entries.retain(|entry| !entry.text.trim().is_empty());
        let all = if entries.len() > MOST_VERSUS {
            Err(Refusal::new(Message::new("versus.too-many").count("most", MOST_VERSUS as u64)))
        } else {
            entries.iter().map(|entry| Self::read(link.experiment, &entry.text, entry.source, variable)).collect()
        };
        all.map_err(|refusal| refusal.at("versus"))
    }

    /// Reads `name:value;name:value`. A `;` that no parameter's name follows belongs to the value.
    fn read(
        experiment: &'static Declaration,
        text: &str,
        source: Source,
        variable: Option<char>,
    ) -> Result<Self, Refusal> {
        let params = experiment.all_params();
        let mut changes = Link::new(experiment);
        for piece in text.split([';', '；']) {
            let named = piece.split_once([':', '=', '：']).and_then(|(name, value)| {
                Some((params.iter().find(|param| param.name.eq_ignore_ascii_case(name.trim()))?, value))
            });
            match (named, changes.entries.last_mut()) {
                (Some((param, value)), _) => changes.push(param.name, value, source),
                (None, _) if piece.trim().is_empty() => {}
                (None, Some(last)) => last.text += &format!(";{piece}"),
                (None, None) => break,
            }
        }
        let mut overrides = Keyed::default();
        for param in params {
            let entries = changes.given(param.name);
            if !entries.is_empty() {
                overrides.insert(
                    param.name,
                    tidy(param, &entries, variable).map_err(|refusal| within(experiment, refusal))?,
                );
            }
        }
        if overrides.is_empty() || overrides.get(SEED.name).is_some_and(|seed| seed == NEW_SEED) {
            return Err(Refusal::quoting("versus.unreadable", text).allowing(Message::new("allowed.versus")));
        }
        Ok(Self { overrides })
    }

    pub fn write(&self) -> String {
        let mut pieces = Vec::new();
        for (name, text) in self.overrides.iter() {
            pieces.extend(text.split('\n').map(|line| format!("{name}:{line}")));
        }
        pieces.join(";")
    }

    pub(super) fn length(&self) -> usize {
        self.overrides.iter().map(|(_, text)| text.len()).sum()
    }
}
