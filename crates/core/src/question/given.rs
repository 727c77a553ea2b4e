//! The parameters of a link, from which each case's values are made.

use super::{NEW_SEED, SEED, Sweep, Versus, sweep};
use crate::experiment::Declaration;
use crate::fraction::canonical;
use crate::input::{Source, fold};
use crate::link::{Entry, Link};
use crate::report::Keyed;
use crate::{Message, Param, Refusal, Values};

/// Every parameter's canonical text, or its template where it holds the sweep's variable.
pub struct Given {
    experiment: &'static Declaration,
    texts: Keyed<String>,
}

impl Given {
    /// Refuses every bad field at once, so that a form can mark them all.
    pub fn read(link: &Link, variable: Option<char>, fresh_seed: u64) -> Result<Self, Vec<Refusal>> {
        let mut texts = Keyed::default();
        let mut refusals = Vec::new();
        for param in link.experiment.all_params() {
            let text = tidy(param, &link.given(param.name), variable).unwrap_or_else(|refusal| {
                refusals.push(refusal);
                String::new()
            });
            texts.insert(param.name, text);
        }
        if texts.get(SEED.name).is_some_and(|seed| seed == NEW_SEED) {
            texts.insert(SEED.name, fresh_seed.to_string());
        }
        if refusals.is_empty() { Ok(Self { experiment: link.experiment, texts }) } else { Err(refusals) }
    }

    pub fn text(&self, name: &str) -> &str {
        self.texts.get(name).expect("every parameter has a text")
    }

    pub fn texts(&self) -> &Keyed<String> {
        &self.texts
    }

    pub fn length(&self) -> usize {
        self.texts.iter().map(|(_, text)| text.len()).sum()
    }

    /// The checked values at one point of the sweep, in one series.
    pub fn case(&self, point: Option<(&Sweep, usize)>, versus: Option<&Versus>) -> Result<Values, Refusal> {
        let point = point.map(|(sweep, index)| (sweep, canonical(&sweep.points[index])));
        let values = self.values(point.as_ref().map(|(sweep, at)| (*sweep, at.as_str())), versus);
        let checked = values.and_then(|values| (self.experiment.prepare)(&values).map(|_| values));
        checked.map_err(|refusal| match (versus, point) {
            (Some(_), _) => within(self.experiment, refusal).at("versus"),
            (None, Some((sweep, _))) if sweep.name == refusal.field => within(self.experiment, refusal).at("sweep"),
            (None, _) => refusal,
        })
    }

    fn values(&self, point: Option<(&Sweep, &str)>, versus: Option<&Versus>) -> Result<Values, Refusal> {
        let params = self.experiment.all_params();
        let mut all = Values::default();
        for param in &params {
            let text = match (versus.and_then(|versus| versus.overrides.get(param.name)), point) {
                (None, Some((sweep, at))) if sweep.name == param.name => param.tidy(at, Source::Shared)?,
                (overridden, _) => {
                    let text = overridden.map_or(self.text(param.name), String::as_str);
                    match point.and_then(|(sweep, at)| sweep::fill(text, sweep.variable()?, at)) {
                        Some(filled) => param.tidy(&filled, Source::Shared)?,
                        None => text.to_owned(),
                    }
                }
            };
            all.texts.insert(param.name, text);
        }
        let mut values = Values { figures_only: point.is_some(), ..Values::default() };
        for param in params.iter().filter(|param| (param.applies)(&all)) {
            values.texts.insert(param.name, all.text(param.name).to_owned());
        }
        Ok(values)
    }
}

/// The canonical text of a parameter from each time that it was given, if any.
pub fn tidy(param: &Param, entries: &[&Entry], variable: Option<char>) -> Result<String, Refusal> {
    let tidy_one = |text: &str, source| {
        let folded = variable.map(|variable| (fold(text), variable));
        match folded.filter(|(folded, variable)| sweep::fill(folded, *variable, "").is_some()) {
            Some((template, _)) if param.is_repeated() => Ok(template),
            Some((template, _)) => Ok(template.replace('\n', " ")),
            None => param.tidy(text, source),
        }
    };
    let Some((first, rest)) = entries.split_first() else {
        return Ok(param.default.to_owned());
    };
    if param.is_repeated() {
        let lines: Vec<&str> = entries.iter().map(|entry| entry.text.as_str()).collect();
        return tidy_one(&lines.join("\n"), first.source);
    }
    let text = tidy_one(&first.text, first.source)?;
    for other in rest {
        if tidy_one(&other.text, other.source)? != text {
            return Err(twice(&first.text, &other.text).at(param.name));
        }
    }
    Ok(text)
}

pub fn twice(first: &str, second: &str) -> Refusal {
    Refusal::new(Message::new("link.twice").excerpt("first", first).excerpt("second", second))
}

/// Keeps a parameter's name in a refusal that will be shown at the comparison which set it.
pub fn within(experiment: &Declaration, refusal: Refusal) -> Refusal {
    let cause = Message::new("input.within").message("field", experiment.label(&refusal.field));
    Refusal { cause: cause.message("cause", refusal.cause), offers: Vec::new(), ..refusal }
}
