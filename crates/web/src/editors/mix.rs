//! Picks one strategy by name, or mixes several by sliders. The text box beneath always spells the result.

use std::rc::Rc;

use gloo_events::EventListener;
use saikoro_core::experiments::metagame::{Mix, Strategy};
use saikoro_core::fraction::to_float;
use saikoro_core::input::Source;
use saikoro_core::{Message, Param};
use web_sys::Element;

use super::Editor;
use crate::action::{self, Stage};
use crate::{dom, typing};

/// The menu's entry for a mix.
const SEVERAL: &str = "mix";
const FULL_SLIDER: f64 = 100.0;

pub struct MixEditor {
    controls: Rc<Controls>,
    _listeners: Vec<EventListener>,
}

struct Controls {
    param: &'static str,
    menu: Element,
    hint: Element,
    panel: Element,
    rows: Vec<Row>,
    spelling: Element,
}

struct Row {
    strategy: Strategy,
    slider: Element,
    readout: Element,
}

impl MixEditor {
    pub fn new(host: &Element, param: &'static Param) -> Self {
        let (text, name) = (dom::text(), &*param.name);
        let host = dom::add(host, "div", "mix");
        let menu = dom::add(&host, "select", "");
        dom::set_all(&menu, &[("aria-labelledby", &format!("label-{name}")), ("aria-describedby", "mix-hint")]);
        for strategy in Strategy::ALL {
            dom::add_option(&menu, strategy.name(), &text.say(&strategy.label()));
        }
        dom::add_option(&menu, SEVERAL, &text.get("metagame.editor.several"));
        let hint = dom::add(&host, "p", "mix-hint");
        hint.set_id("mix-hint");
        let panel = dom::add(&host, "div", "mix-rows");
        let rows = Strategy::ALL.into_iter().map(|strategy| Row::new(&panel, strategy)).collect();
        let spelling = dom::add_text_box(&host, "mix-spelling");
        let described = format!("refusal-{name} help-{name}");
        let label = text.get("metagame.editor.spelling");
        dom::set_all(&spelling, &[("name", name), ("aria-label", &label), ("aria-describedby", &described)]);

        let controls = Rc::new(Controls { param: name, menu, hint, panel, rows, spelling });
        let typed = Rc::clone(&controls);
        let mut listeners = typing::listen(&controls.spelling, move |text, stage| {
            typed.follow(text);
            action::edit(name, text, stage);
        });
        let picked = Rc::clone(&controls);
        listeners.push(dom::listen(&controls.menu, "change", move |_| picked.pick()));
        for (event, stage) in [("input", Stage::Changing), ("change", Stage::Done)] {
            let slid = Rc::clone(&controls);
            listeners.push(dom::listen(&controls.panel, event, move |_| slid.slide(stage)));
        }
        Self { controls, _listeners: listeners }
    }
}

impl Editor for MixEditor {
    fn show(&mut self, text: &str) {
        dom::set_value(&self.controls.spelling, text);
        self.controls.follow(text);
    }
}

impl Controls {
    /// Sets the menu and the sliders to what a text says. They stay as they are while it can't be read.
    fn follow(&self, text: &str) {
        let Ok(mix) = Mix::read(text, Source::Typed) else { return };
        let only = if let [(strategy, _)] = mix.parts() { Some(*strategy) } else { None };
        dom::set_value(&self.menu, only.map_or(SEVERAL, Strategy::name));
        let hint = only.map_or(Message::new("metagame.editor.several.help"), Strategy::help);
        dom::write(&self.hint, &dom::text().say(&hint));
        dom::flag(&self.panel, "hidden", only.is_some());
        // Shares that fit the sliders are kept as they were given, and any others become percentages.
        let fits = mix.parts().iter().all(|(_, share)| share.is_int() && to_float(share) <= FULL_SLIDER);
        for row in &self.rows {
            let given = mix.parts().iter().find(|(strategy, _)| *strategy == row.strategy);
            let position = match given {
                Some((_, share)) if fits => to_float(share),
                _ => (FULL_SLIDER * mix.share_of(row.strategy)).round(),
            };
            dom::set_value(&row.slider, &(position as u32).to_string());
            row.show_share(mix.share_of(row.strategy));
        }
    }

    fn pick(&self) {
        let mut text = dom::value(&self.menu);
        if text == SEVERAL {
            // Half the crowd keeps the strategy that it had, so that the chart changes only by half.
            let kept = self.rows.iter().find(|row| row.position() > 0 && row.strategy != Strategy::Random);
            text = format!("random:50, {}:50", kept.map_or(Strategy::Win, |row| row.strategy).name());
        }
        self.follow(&text);
        self.report(&text, Stage::Done);
    }

    fn slide(&self, stage: Stage) {
        let total: u32 = self.rows.iter().map(Row::position).sum();
        let mut parts = Vec::new();
        for row in &self.rows {
            row.show_share(f64::from(row.position()) / f64::from(total.max(1)));
            // With every slider at zero, the refusal should say so, not that the field is empty.
            if row.position() > 0 || (total == 0 && parts.is_empty()) {
                parts.push(format!("{}:{}", row.strategy.name(), row.position()));
            }
        }
        self.report(&parts.join(", "), stage);
    }

    fn report(&self, text: &str, stage: Stage) {
        dom::set_value(&self.spelling, text);
        action::edit(self.param, text, stage);
    }
}

impl Row {
    fn new(panel: &Element, strategy: Strategy) -> Self {
        let text = dom::text();
        let row = dom::add(panel, "label", "mix-row");
        dom::set_all(&row, &[("title", &text.say(&strategy.help())), ("data-strategy", strategy.name())]);
        dom::add_text(&row, "span", "", &text.say(&strategy.label()));
        let slider = dom::add(&row, "input", "");
        dom::set_all(&slider, &[("type", "range"), ("data-slider", "")]);
        let readout = dom::add(&row, "span", "mix-share");
        dom::set(&readout, "aria-hidden", "true");
        Self { strategy, slider, readout }
    }

    fn position(&self) -> u32 {
        dom::value(&self.slider).parse().unwrap_or(0)
    }

    fn show_share(&self, share: f64) {
        let said = dom::text().chance(share);
        dom::write(&self.readout, &said);
        dom::set(&self.slider, "aria-valuetext", &said);
        dom::style(&self.slider, "--filled", &format!("{}%", self.position()));
    }
}
