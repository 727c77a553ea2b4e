//! Saikoro in the browser: the page, its workers and the JavaScript interface.

mod action;
mod announce;
mod answer;
mod canvas;
mod chart_panel;
mod die_picture;
mod dom;
mod draft;
mod editors;
mod files;
mod fold;
mod form;
mod page;
mod page_kind;
mod pages;
mod schedule;
mod seed;
mod share;
mod table;
mod typing;
mod views;
mod worker;

use js_sys::{Error, Function, Reflect};
use saikoro_text::{Catalogue, Language};
use wasm_bindgen::prelude::*;

/// Brings an experiment's page to life. `spawn` returns a new worker that runs this same module.
#[wasm_bindgen]
pub fn start_page(spawn: Function) {
    page::start(pages::ALL, spawn);
}

/// Works one task of the question `link`, in a worker.
#[wasm_bindgen]
pub fn work(link: &str, task: &[u8]) -> Vec<u8> {
    worker::work(pages::ALL, link, task)
}

/// Gives [`report`] the English catalogue, for its errors.
#[wasm_bindgen]
pub fn supply_english(lines: String) {
    Catalogue::supply(Language::English, lines);
}

/// Answers a link on the calling thread, as JSON.
///
/// # Errors
/// An `Error` whose `field` names the parameter at fault.
#[wasm_bindgen]
pub fn report(link: &str) -> Result<String, JsValue> {
    saikoro_core::answer(link, seed::fresh()).map(|report| report.to_json()).map_err(|refusals| {
        let error = Error::new(&refusals[0].to_string());
        Reflect::set(&error, &"field".into(), &refusals[0].field.as_str().into()).unwrap_throw();
        error.into()
    })
}
