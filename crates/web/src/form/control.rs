//! The control for one parameter, by its kind.

use gloo_events::EventListener;
use saikoro_core::Param;
use saikoro_core::experiment::Declaration;
use saikoro_core::param::{Kind, Syntax};
use web_sys::Element;

use super::field::Field;
use super::slider::SliderControl;
use crate::dom;
use crate::editors::{self, Editor};
use crate::page::{self, Stage};

pub enum Control {
    Plain { input: Element, slider: Option<SliderControl>, _listeners: Vec<EventListener> },
    Editor(Box<dyn Editor>),
}

impl Control {
    pub fn new(field: &Field, experiment: &Declaration, param: &'static Param) -> Self {
        if let Kind::Text(Syntax { editor: Some(name), .. }) = param.kind
            && let Some(editor) = editors::open(name, &field.body, param)
        {
            field.adopt_group();
            return Self::Editor(editor);
        }
        let input = match param.kind {
            Kind::Choice(names) => {
                let select = dom::add(&field.body, "select", "");
                for name in names {
                    let label = experiment.choice(param, name);
                    dom::add_option(&select, name, &dom::text().say(&label));
                }
                select
            }
            Kind::Text(Syntax { repeated: true, .. }) => dom::add(&field.body, "textarea", ""),
            Kind::Text(_) | Kind::Number(_) => dom::add_text_box(&field.body, ""),
        };
        field.adopt(&input);
        let slider = match param.kind {
            Kind::Number(range) => {
                dom::flag(&field.root, "data-number", true);
                range.slider.map(|slider| SliderControl::new(field, &input, slider, range.quantity))
            }
            Kind::Choice(_) | Kind::Text(_) => None,
        };
        let _listeners = listen_to_typing(&input, move |text, stage| page::edit(param.name, text, stage));
        Self::Plain { input, slider, _listeners }
    }

    /// Shows a text that came from elsewhere.
    pub fn show(&mut self, text: &str) {
        match self {
            Self::Plain { input, .. } => dom::set_value(input, text),
            Self::Editor(editor) => editor.show(text),
        }
    }

    /// Follows the parameter's canonical value, without touching what was typed.
    pub fn reflect(&self, canonical: &str) {
        if let Self::Plain { slider: Some(slider), .. } = self {
            slider.reflect(canonical);
        }
    }
}

/// Reports a control's text as it changes, but not while it is emptied or half-converted.
pub fn listen_to_typing(input: &Element, report: impl Fn(&str, Stage) + Clone + 'static) -> Vec<EventListener> {
    let events = [("input", Stage::Changing), ("compositionend", Stage::Changing), ("change", Stage::Done)];
    let listener = |(kind, stage)| {
        let (control, report) = (input.clone(), report.clone());
        dom::listen(input, kind, move |event| {
            let text = dom::value(&control);
            if stage == Stage::Done || !(dom::is_composing(event) || text.trim().is_empty()) {
                report(&text, stage);
            }
        })
    };
    events.into_iter().map(listener).collect()
}
