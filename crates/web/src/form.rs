//! The form, made from an experiment's declaration. It edits the draft link.

mod compare;
mod control;
mod field;
mod slider;

use saikoro_core::experiment::Declaration;
use saikoro_core::input::Source;
use saikoro_core::link::Link;
use saikoro_core::param::{Kind, Role};
use saikoro_core::question::{NEW_SEED, PRESENTATION, Question, SEED};
use saikoro_core::{Param, Refusal, Report};
use wasm_bindgen::prelude::*;
use web_sys::Element;

use self::compare::Compare;
pub use self::compare::pinned;
use self::control::Control;
pub use self::control::listen_to_typing;
use self::field::Field;
use crate::dom;

pub struct Form {
    rows: Vec<(&'static Param, Field, Control)>,
    compare: Compare,
}

impl Form {
    pub fn new(experiment: &'static Declaration) -> Self {
        let (main, more) = (dom::by_id("main-fields"), dom::by_id("more-fields"));
        dom::clear(&main);
        dom::clear(&more);
        let rows = experiment.params.iter().chain([&SEED]).map(|param| {
            let field = Field::new(if param.role == Role::Main { &main } else { &more }, experiment, param.name);
            let control = Control::new(&field, experiment, param);
            (param, field, control)
        });
        Self { rows: rows.collect(), compare: Compare::new(experiment) }
    }

    /// Puts the draft's texts into one control, or into all.
    pub fn fill(&mut self, draft: &Link, only: Option<&str>) {
        for (param, _, control) in self.rows.iter_mut().filter(|(param, ..)| only.is_none_or(|name| name == param.name))
        {
            let given = draft.given(param.name);
            let is_list = matches!(param.kind, Kind::Text(_));
            let shown = |text: &str, source| if is_list { as_typed(text, source) } else { text.to_owned() };
            let lines: Vec<String> = given.iter().map(|entry| shown(&entry.text, entry.source)).collect();
            control.show(&match &lines[..] {
                [] => shown(param.default, Source::Shared),
                [first, ..] if !param.is_repeated() => first.clone(),
                _ => lines.join("\n"),
            });
        }
        self.compare.fill(draft, only);
    }

    /// Shows the controls that bear on a good question, and marks the preset that it is.
    pub fn reflect(&mut self, question: &Question) {
        for (param, field, control) in &mut self.rows {
            dom::flag(&field.root, "hidden", !question.uses(param));
            dom::flag(&field.root, "data-swept", question.sweeps(param));
            control.reflect(&question.text(param));
        }
        self.compare.reflect(question);
        let mut link = question.link.clone();
        for param in &PRESENTATION {
            link.remove(param.name);
        }
        let link = link.write();
        let anchors = dom::by_id("main").query_selector_all(".presets a, .steps a").unwrap_throw();
        for anchor in (0..anchors.length()).filter_map(|index| anchors.item(index)) {
            let anchor: Element = anchor.unchecked_into();
            let is_current = anchor.get_attribute("href").is_some_and(|href| link.ends_with(&href));
            dom::set_state(&anchor, "aria-current", is_current);
        }
    }

    pub fn offer_figures(&mut self, report: &Report) {
        self.compare.offer_figures(report);
    }

    /// Shows each refusal at its field, and returns those that have none.
    pub fn show_refusals<'a>(&mut self, refusals: &'a [Refusal]) -> Vec<&'a Refusal> {
        let mut unplaced: Vec<&Refusal> = refusals.iter().collect();
        for field in self.rows.iter_mut().map(|(_, field, _)| field).chain(self.compare.fields()) {
            let position = unplaced.iter().position(|refusal| refusal.field == field.name);
            field.show_refusal(position.map(|position| unplaced.remove(position)));
        }
        unplaced
    }
}

/// A list as a person would type it. What was typed stays as it is, but a shared link's `500,500`
/// would be ambiguous in a form, and becomes `500, 500`.
pub fn as_typed(list: &str, source: Source) -> String {
    match source {
        Source::Typed => list.to_owned(),
        Source::Shared => list.replace(", ", ",").replace(',', ", "),
    }
}

/// Checks the draft, and names the parameters that this changed in it.
///
/// `seed=new` becomes the seed drawn, or every later edit would draw another. And a view, such as a
/// zoom, is dropped once an edit elsewhere has left it pointing at nothing.
pub fn question(
    draft: &mut Link,
    fresh_seed: u64,
    edited: Option<&str>,
) -> Result<(Question, Vec<&'static str>), Vec<Refusal>> {
    let mut changed = Vec::new();
    if draft
        .given(SEED.name)
        .iter()
        .any(|entry| SEED.tidy(&entry.text, entry.source).is_ok_and(|seed| seed == NEW_SEED))
    {
        draft.set(SEED.name, &fresh_seed.to_string(), Source::Shared);
        changed.push(SEED.name);
    }
    loop {
        let refusals = match Question::new(draft, fresh_seed) {
            Ok(question) => return Ok((question, changed)),
            Err(refusals) => refusals,
        };
        let is_left_behind = |param: &&Param| {
            param.role == Role::View
                && edited.is_some_and(|name| name != param.name)
                && !draft.given(param.name).is_empty()
        };
        let Some(view) = draft.experiment.param(&refusals[0].field).filter(is_left_behind) else {
            return Err(refusals);
        };
        draft.remove(view.name);
        changed.push(view.name);
    }
}
