//! Passing remarks, such as "Copied".

use std::cell::Cell;

use gloo_timers::callback::Timeout;

use crate::dom;

const ANNOUNCEMENT_MS: u32 = 4000;

/// Says something for a moment, to the eye and to a screen reader.
pub fn announce(sentence: &str) {
    thread_local! {
        static TIMER: Cell<Option<Timeout>> = const { Cell::new(None) };
    }
    dom::write(&dom::by_id("announcement"), sentence);
    TIMER.set(Some(dom::after(ANNOUNCEMENT_MS, || dom::clear(&dom::by_id("announcement")))));
}
