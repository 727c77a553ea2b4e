//! The editor for money's faces and stakes: a tile for each item, over the whole list as text.

use std::rc::Rc;

use gloo_events::EventListener;
use saikoro_core::experiments::money::{BUST, NAMED_DICE};
use saikoro_core::fraction::canonical;
use saikoro_core::input::Source;
use saikoro_core::input::list::spaced;
use saikoro_core::input::number::{self, Quantity};
use saikoro_core::{Message, Param};
use web_sys::Element;

use super::Editor;
use crate::action::{self, Stage};
use crate::{dom, typing};

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Face,
    Stake,
}

pub struct TileEditor {
    list: Rc<List>,
    _listeners: Vec<EventListener>,
}

struct List {
    item: Item,
    param: &'static Param,
    /// A button for each of the show's dice.
    named: Element,
    tiles: Element,
    remove: Element,
    /// A text area, since a text box would run the lines of a pasted column together.
    text_area: Element,
}

impl TileEditor {
    pub fn new(item: Item, host: &Element, param: &'static Param) -> Self {
        let named = dom::add(host, "div", "buttons named-dice");
        for [name, _, faces] in NAMED_DICE.iter().filter(|_| item == Item::Face) {
            dom::set(&dom::add_button(&named, "chip", &dom::text().get(&format!("money.die.{name}"))), "value", faces);
        }
        let tiles = dom::add(host, "div", if item == Item::Face { "tiles faces" } else { "tiles stakes" });
        let row = dom::add(host, "div", "tiles-text");
        let text_area = dom::add(&row, "textarea", "");
        let (name, described) = (&*param.name, format!("refusal-{0} help-{0}", param.name));
        dom::set_all(&text_area, &[("name", name), ("rows", "1"), ("spellcheck", "false"), ("autocapitalize", "off")]);
        dom::set_all(&text_area, &[("aria-labelledby", &format!("label-{name}")), ("aria-describedby", &described)]);
        let [remove, add] = [("−", "remove"), ("+", "add")].map(|(sign, action)| {
            let button = dom::add_button(&row, "", sign);
            dom::set(&button, "aria-label", &dom::text().get(&format!("money.{name}.{action}")));
            button
        });
        let list = Rc::new(List { item, param, named, tiles, remove, text_area });

        let typed = list.clone();
        let mut _listeners = typing::listen(&list.text_area, move |text, stage| {
            typed.reflect(text);
            action::edit(name, text, stage);
        });
        let mut on = |target: &Element, kind, handle: fn(&List, &web_sys::Event)| {
            let list = list.clone();
            _listeners.push(dom::listen(target, kind, move |event| handle(&list, event)));
        };
        on(&list.named, "click", |list, event| {
            if let Some(button) = dom::target(event, "button") {
                list.replace(&spaced(&dom::value(&button)));
            }
        });
        on(&list.tiles, "input", |list, event| {
            let is_emptied = dom::target(event, "input").is_none_or(|tile| dom::value(&tile).trim().is_empty());
            if !is_emptied && !dom::is_composing(event) {
                list.report(&list.items().join(", "), Stage::Changing);
            }
        });
        on(&list.tiles, "change", |list, _| list.report(&list.items().join(", "), Stage::Done));
        on(&add, "click", |list, _| {
            let mut items = list.items();
            items.push(items.last().map_or("1".to_owned(), String::clone));
            list.replace(&items.join(", "));
        });
        on(&list.remove, "click", |list, _| {
            if let [kept @ .., _] = &list.items()[..]
                && !kept.is_empty()
            {
                list.replace(&kept.join(", "));
            }
        });
        Self { list, _listeners }
    }
}

impl Editor for TileEditor {
    fn show(&mut self, text: &str) {
        dom::set_value(&self.list.text_area, text);
        self.list.reflect(text);
    }
}

impl List {
    /// What the tiles hold. A tile is one number, so `1,500` in it is not in doubt. An emptied tile is left out.
    fn items(&self) -> Vec<String> {
        let quantity = if self.item == Item::Face { Quantity::Share } else { Quantity::Amount };
        let texts =
            dom::children(&self.tiles).filter_map(|tile| tile.first_element_child()).map(|input| dom::value(&input));
        let tidy = |text: String| {
            let number = number::read(&text, quantity, Source::Typed).map(|number| canonical(&number));
            self.param.tidy(number.as_ref().unwrap_or(&text), Source::Shared).map_or(text, |list| spaced(&list))
        };
        texts.filter(|text| !text.trim().is_empty()).map(tidy).collect()
    }

    fn replace(&self, text: &str) {
        self.reflect(text);
        self.report(text, Stage::Done);
    }

    fn report(&self, text: &str, stage: Stage) {
        dom::set_value(&self.text_area, text);
        self.mark(text);
        action::edit(&self.param.name, text, stage);
    }

    /// Lays out the tiles for a text, so that the reader sees how it was read. A bad text leaves them as they are.
    fn reflect(&self, text: &str) {
        // Leaving the text area must not pull the tile that was clicked from under the pointer.
        let is_shown = |list: &str| {
            self.tiles.child_element_count() as usize == list.split(',').count() && self.items().join(",") == list
        };
        if let Some(list) = self.param.tidy(text, Source::Typed).ok().filter(|list| !is_shown(list)) {
            dom::clear(&self.tiles);
            for (item, place) in list.split(',').zip(1..) {
                let input = dom::add_text_box(&dom::add(&self.tiles, "label", "tile"), "");
                let label = Message::new(&format!("money.{}.tile", self.param.name)).count("place", place);
                dom::set(&input, "aria-label", &dom::text().say(&label));
                dom::set_value(&input, &if item == BUST { dom::text().get("money.bust") } else { item.to_owned() });
            }
        }
        self.mark(text);
    }

    /// Marks the named die that the text is, and the tiles that bust.
    fn mark(&self, text: &str) {
        let read = |text: &str| self.param.tidy(text, Source::Typed).unwrap_or_default();
        let list = read(text);
        for button in dom::children(&self.named) {
            dom::set_state(&button, "aria-pressed", dom::value(&button) == list);
        }
        for tile in dom::children(&self.tiles) {
            let busts = tile.first_element_child().is_some_and(|input| read(&dom::value(&input)) == BUST);
            dom::flag(&tile, "data-bust", busts);
        }
        dom::set_state(&self.remove, "aria-disabled", self.tiles.child_element_count() < 2);
    }
}
