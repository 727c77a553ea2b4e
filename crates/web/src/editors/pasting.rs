//! Catches a table on its way into a text box, whether it is pasted, dropped, or inserted by a phone's keyboard.

use wasm_bindgen::prelude::*;
use web_sys::{ClipboardEvent, Event, InputEvent};

/// An editor must listen to these.
pub const EVENTS: [&str; 3] = ["paste", "beforeinput", "input"];

pub fn has_cells(text: &str) -> bool {
    text.trim().contains(['\n', '\r', '\t'])
}

/// The text that an event brings, if it `is_table`. It is kept out of the box, unless the event is `input`: then it
/// is there already, and the editor must put back what the box held.
pub fn table_in(event: &Event, is_table: &dyn Fn(&str) -> bool) -> Option<String> {
    let text = match event.dyn_ref::<ClipboardEvent>() {
        Some(paste) => paste.clipboard_data()?.get_data("text/plain").ok()?,
        None => event.dyn_ref::<InputEvent>()?.data()?,
    };
    is_table(&text).then(|| {
        event.prevent_default();
        text
    })
}
