//! Follows what is typed into a control.

use gloo_events::EventListener;
use web_sys::Element;

use crate::action::Stage;
use crate::dom;

/// Reports a control's text as it changes, but not while it is emptied or half-converted.
pub fn listen(input: &Element, report: impl Fn(&str, Stage) + Clone + 'static) -> Vec<EventListener> {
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
