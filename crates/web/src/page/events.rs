//! Turns the events of the whole page into actions.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::prelude::*;
use web_sys::{Event, MouseEvent, ResizeObserver};

use crate::action::{Action, send};
use crate::dom;

/// These listeners last as long as the page.
pub fn listen() {
    let (window, document) = (dom::window(), dom::document());
    dom::listen(&window, "hashchange", |_| send(Action::Navigate)).forget();
    dom::listen(&document, "saikoro-restyle", |_| send(Action::Restyle)).forget();
    dom::listen(&document, "click", click).forget();
    for (id, kind) in [("take-away", "toggle"), ("class", "toggle"), ("class", "input")] {
        dom::listen(&dom::by_id(id), kind, |_| press("refresh-share")).forget();
    }
    dom::listen(&dom::by_id("controls"), "submit", Event::prevent_default).forget();
    for (form, button) in [("guess", "reveal"), ("pupil", "join-class")] {
        let submit = move |event: &Event| {
            event.prevent_default();
            press(button);
        };
        dom::listen(&dom::by_id(form), "submit", submit).forget();
    }
    // A chart is drawn once its fold is open. That event doesn't bubble.
    let unfolded = |_: &Event| send(Action::Resize);
    EventListener::new_with_options(
        &dom::by_id("charts"),
        "toggle",
        EventListenerOptions::run_in_capture_phase(),
        unfolded,
    )
    .forget();
    dom::listen(&dom::by_id("own-view"), "click", |_| dom::flag(&dom::by_id("main"), "data-played", true)).forget();
    // The window tells of a change in pixel density, the observer of one in the layout.
    dom::listen(&window, "resize", |_| send(Action::Resize)).forget();
    let resized = Closure::<dyn FnMut()>::new(|| send(Action::Resize)).into_js_value();
    ResizeObserver::new(resized.unchecked_ref()).unwrap_throw().observe(&dom::by_id("stage"));
}

fn press(button: &str) {
    send(Action::Press(button.to_owned()));
}

fn click(event: &Event) {
    if let Some(button) = dom::target(event, "[data-action]") {
        return press(&button.get_attribute("data-action").unwrap_or_default());
    }
    let opens_elsewhere =
        event.dyn_ref::<MouseEvent>().is_some_and(|click| click.ctrl_key() || click.meta_key() || click.shift_key());
    let href = dom::target(event, "a[href^='#']").and_then(|anchor| anchor.get_attribute("href"));
    if let Some(href) = href.filter(|_| !opens_elsewhere) {
        event.prevent_default();
        send(Action::Follow(href[1..].to_owned()));
    }
}
