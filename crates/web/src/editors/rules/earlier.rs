//! The rules that the reader has typed on this device, newest first.
//!
//! They are stored under `saikoro-rules`, as a JSON array of texts.

use js_sys::{Array, JSON};
use wasm_bindgen::prelude::*;

use crate::dom;

const KEY: &str = "saikoro-rules";
const MOST_KEPT: usize = 30;

pub fn all() -> Vec<String> {
    let stored = dom::window().local_storage().ok().flatten().and_then(|storage| storage.get_item(KEY).ok()?);
    let texts = stored.and_then(|json| JSON::parse(&json).ok()?.dyn_into::<Array>().ok());
    texts.map(|texts| texts.iter().filter_map(|text| text.as_string()).collect()).unwrap_or_default()
}

/// Keeps `text` in place of its previous version, if any.
pub fn keep(text: &str, previous: Option<&str>) {
    let others = all().into_iter().filter(|other| other != text && Some(other.as_str()) != previous);
    let texts: Array = [text.to_owned()].into_iter().chain(others).take(MOST_KEPT).map(JsValue::from).collect();
    if let (Ok(Some(storage)), Ok(json)) = (dom::window().local_storage(), JSON::stringify(&texts)) {
        // Where storage is blocked or full, the address still holds the text.
        storage.set_item(KEY, &String::from(json)).ok();
    }
}
