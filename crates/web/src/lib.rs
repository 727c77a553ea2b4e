//! Saikoro in the browser: the page, its workers and the JavaScript interface, in one wasm file.

mod answer;
mod die_picture;
mod dom;
mod editors;
mod form;
mod page;
mod share;
mod views;

use std::cell::RefCell;

use js_sys::{Error, Function, Reflect};
use saikoro_core::link::Link;
use saikoro_core::question::Question;
use saikoro_core::run::Worker;
use saikoro_text::{Catalogue, Language, Text};
use wasm_bindgen::prelude::*;

/// Brings an experiment's page to life. `spawn` returns a new worker that runs this same module.
#[wasm_bindgen]
pub fn start_page(spawn: Function) {
    console_error_panic_hook::set_once();
    for language in Language::ALL {
        let lines = dom::by_id(&format!("catalogue-{}", language.tag())).get_attribute("value");
        Catalogue::supply(language, lines.unwrap_throw());
    }
    page::start(spawn);
}

/// Works one task of the question `link`, in a worker.
#[wasm_bindgen]
pub fn work(link: &str, task: &[u8]) -> Vec<u8> {
    thread_local! {
        static LATEST: RefCell<Option<(String, Worker)>> = const { RefCell::new(None) };
    }
    console_error_panic_hook::set_once();
    LATEST.with_borrow_mut(|latest| {
        latest.take_if(|(known, _)| known != link);
        let (_, worker) = latest.get_or_insert_with(|| {
            let question = Question::read(link, 0).expect("the page wrote this link");
            (link.to_owned(), Worker::new(question))
        });
        worker.work(task)
    })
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
    saikoro_core::answer(link, fresh_seed()).map(|report| report.to_json()).map_err(|refusals| {
        let experiment = Link::read(link).ok().map(|link| link.experiment);
        let error = Error::new(&Text::new(Language::English).refusal(experiment, &refusals[0]));
        Reflect::set(&error, &"field".into(), &refusals[0].field.as_str().into()).unwrap_throw();
        error.into()
    })
}

/// Short enough to read out to a class.
fn fresh_seed() -> u64 {
    getrandom::u64().unwrap_or_else(|_| js_sys::Date::now() as u64) % 1_000_000_000
}
