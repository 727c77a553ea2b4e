//! The editor for a set of dice: a row for each, with its name, its faces as text, and its picture.

use gloo_events::EventListener;
use saikoro_core::dice::{MOST_DICE, Spelling, letter, read_pasted};
use saikoro_core::input::{Source, list};
use saikoro_core::{Message, Param};
use wasm_bindgen::prelude::*;
use web_sys::{ClipboardEvent, Element, Event};

use super::Editor;
use crate::action::{self, Stage};
use crate::{die_picture, dom};

/// Enough to see and remove what makes a paste too long. The last row holds whatever is beyond.
const MOST_ROWS: usize = 2 * MOST_DICE;
const NEW_DIE: &str = "1, 2, 3, 4, 5, 6";

pub struct DiceEditor {
    rows: Rows,
    _listeners: Vec<EventListener>,
}

/// The text boxes are the only state, so that nothing typed is ever rewritten.
#[derive(Clone)]
struct Rows {
    list: Element,
    add: Element,
    param: &'static str,
}

impl DiceEditor {
    pub fn new(host: &Element, param: &'static Param) -> Self {
        let list = dom::add(host, "div", "dice-rows");
        let foot = dom::add(host, "div", "dice-foot");
        let add = dom::add_button(&foot, "chip", &dom::text().get("dice.editor.add"));
        dom::add_text(&foot, "span", "field-help", &dom::text().get("dice.editor.paste"));
        let rows = Rows { list, add, param: &param.name };
        let listen = |kind| {
            let rows = rows.clone();
            dom::listen(host, kind, move |event| rows.respond(kind, event))
        };
        let _listeners = ["input", "compositionend", "change", "paste", "click"].into_iter().map(listen).collect();
        Self { rows, _listeners }
    }
}

impl Editor for DiceEditor {
    fn show(&mut self, text: &str) {
        self.rows.show(&text.split('\n').map(str::to_owned).collect::<Vec<_>>());
    }
}

impl Rows {
    fn all(&self) -> Vec<Element> {
        dom::children(&self.list).collect()
    }

    fn respond(&self, kind: &str, event: &Event) {
        let rows = self.all();
        let mut lines: Vec<String> = rows.iter().map(line).collect();
        let place = dom::target(event, ".dice-row").and_then(|row| rows.iter().position(|known| *known == row));
        let focused = match (kind, place) {
            ("click", _) if dom::target(event, "button").is_none() => return,
            ("click", Some(place)) => {
                lines.remove(place);
                place
            }
            ("click", None) => {
                lines.push(NEW_DIE.to_owned());
                rows.len()
            }
            ("paste", Some(place)) => {
                let Some(pasted) = pasted_table(event) else { return };
                event.prevent_default();
                // A table is a whole set, unless it goes into a row that was added for it.
                let is_spare = ["", NEW_DIE].contains(&lines[place].trim()) && place + 1 == lines.len();
                lines.splice(if pasted.len() == 1 || is_spare { place..place + 1 } else { 0..lines.len() }, pasted);
                place
            }
            (_, Some(place)) => {
                let is_unfinished =
                    dom::is_composing(event) || dom::value(&part(&rows[place], ".faces")).trim().is_empty();
                draw(&rows[place]);
                if kind == "change" || !is_unfinished {
                    let stage = if kind == "change" { Stage::Done } else { Stage::Changing };
                    action::edit(self.param, &lines.join("\n"), stage);
                }
                return;
            }
            (_, None) => return,
        };
        self.show(&lines);
        let rows = self.all();
        let row = &rows[focused.min(rows.len() - 1)];
        let was_removal = kind == "click" && place.is_some() && rows.len() > 1;
        dom::focus(&part(row, if was_removal { "button" } else { ".faces" }));
        action::edit(self.param, &lines.join("\n"), Stage::Done);
    }

    /// Rows are reused, because removing a focused box would report a change.
    fn show(&self, lines: &[String]) {
        let mut rows = self.all();
        let count = lines.len().min(MOST_ROWS);
        rows.extend((rows.len()..count).map(|place| self.add_row(place)));
        for (place, row) in rows.iter().enumerate() {
            let line = if place + 1 == MOST_ROWS {
                lines.get(place..).map(|rest| rest.join(" / "))
            } else {
                lines.get(place).cloned()
            };
            let line = line.unwrap_or_default();
            let (name, faces) = Spelling::split(&line);
            dom::set_value(&part(row, ".name"), name);
            dom::set_value(&part(row, ".faces"), faces.trim());
            dom::flag(&part(row, "button"), "disabled", count == 1);
            draw(row);
        }
        rows[count..].iter().for_each(Element::remove);
        dom::flag(&self.add, "disabled", count >= MOST_DICE);
    }

    fn add_row(&self, place: usize) -> Element {
        let row = dom::add(&self.list, "div", "dice-row");
        die_picture::colour(&row, place);
        let die = if place < MOST_DICE { letter(place).to_string() } else { (place + 1).to_string() };
        let label = |key| dom::text().say(&Message::new(key).text("die", &die));
        let name = dom::add_text_box(&row, "name");
        dom::set_all(&name, &[("placeholder", &die), ("aria-label", &label("dice.editor.name"))]);
        let faces = dom::add_text_box(&row, "faces");
        let description = format!("refusal-{0} help-{0}", self.param);
        dom::set_all(
            &faces,
            &[("name", self.param), ("aria-label", &label("dice.editor.faces")), ("aria-describedby", &description)],
        );
        dom::set(&dom::add_button(&row, "quiet", "×"), "aria-label", &label("dice.editor.remove"));
        dom::set_state(&dom::add(&row, "div", "die-faces"), "aria-hidden", true);
        row
    }
}

fn part(row: &Element, selector: &str) -> Element {
    row.query_selector(selector).unwrap_throw().unwrap_throw()
}

fn line(row: &Element) -> String {
    let (name, faces) = (dom::value(&part(row, ".name")), dom::value(&part(row, ".faces")));
    Spelling::join(&name, &faces)
}

fn draw(row: &Element) {
    let (picture, die) = (part(row, ".die-faces"), Spelling::read(&line(row), Source::Typed));
    dom::flag(row, "data-unreadable", die.is_err());
    if let Ok(die) = die {
        die_picture::draw(&picture, &die);
    }
}

/// The dice on the clipboard, where it holds rows or columns. Anything else is pasted as text.
fn pasted_table(event: &Event) -> Option<Vec<String>> {
    let text = event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?.get_data("text/plain").ok()?;
    let lines = text.trim().contains(['\n', '\r', '\t']).then(|| read_pasted(&text))?;
    (!lines.is_empty()).then(|| lines.iter().map(|line| list::spaced(line)).collect())
}
