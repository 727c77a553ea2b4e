//! Watch one game of Old Maid, card by card.

mod scene;

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use saikoro_core::experiments::old_maid::{JOKER, Recording};
use saikoro_core::question::Question;
use saikoro_core::{Message, Report};
use web_sys::Element;

use self::scene::{Scene, last_step};
use super::View;
use crate::chart_panel::ChartPanel;
use crate::{action, dom};

/// Long enough to read a sentence.
const STEP_MS: u32 = 1_500;

pub struct Watch {
    playback: Rc<RefCell<Playback>>,
    _listeners: Vec<EventListener>,
}

struct Playback {
    itself: Weak<RefCell<Self>>,
    recording: Recording,
    step: usize,
    /// Set while playing.
    next_step: Option<Timeout>,
    play: Element,
    scrubber: Element,
    sentence: Element,
    seats: Element,
}

impl Watch {
    pub fn new(host: &Element) -> Self {
        let text = dom::text();
        let root = dom::add(host, "section", "watch");
        dom::add_text(&root, "h2", "", &text.get("old-maid.watch"));
        let buttons = dom::add(&root, "div", "buttons");
        let play = dom::add_button(&buttons, "primary", "");
        let back = dom::add_button(&buttons, "", &text.get("old-maid.watch.back"));
        let forward = dom::add_button(&buttons, "", &text.get("old-maid.watch.step"));
        let scrubber = dom::add(&buttons, "input", "");
        dom::set_all(&scrubber, &[("type", "range"), ("aria-label", &text.get("old-maid.column.turn"))]);
        let another = dom::add_button(&buttons, "", &text.get("old-maid.watch.another"));
        let playback = Rc::new_cyclic(|itself| {
            RefCell::new(Playback {
                itself: itself.clone(),
                recording: Recording::default(),
                step: 0,
                next_step: None,
                play: play.clone(),
                scrubber: scrubber.clone(),
                sentence: dom::add(&root, "p", "watch-sentence"),
                seats: dom::add(&root, "ol", "watch-seats"),
            })
        });
        playback.borrow_mut().go_to(0, false);

        let on = |control: &Element, event, act: fn(&mut Playback)| {
            let playback = playback.clone();
            dom::listen(control, event, move |_| act(&mut playback.borrow_mut()))
        };
        let watched = playback.clone();
        let listeners = vec![
            on(&play, "click", Playback::play_or_pause),
            on(&back, "click", |playback| playback.go_to(playback.step.saturating_sub(1), false)),
            on(&forward, "click", |playback| playback.go_to(playback.step + 1, false)),
            on(&scrubber, "input", |playback| {
                playback.go_to(dom::value(&playback.scrubber).parse().unwrap_or(0), false)
            }),
            dom::listen(&another, "click", move |_| {
                // The page may show its answer at once, so the borrow must have ended.
                let next = watched.borrow().recording.number + 1;
                action::set(vec![("game", next.to_string())]);
            }),
        ];
        Self { playback, _listeners: listeners }
    }
}

impl View for Watch {
    fn show(&mut self, _: &Question, report: &Report, _: &ChartPanel) {
        let mut playback = self.playback.borrow_mut();
        if let Some(recording) = report.findings.playback.get::<Recording>().filter(|new| **new != playback.recording) {
            dom::set(&playback.scrubber, "max", &last_step(recording).to_string());
            playback.recording.clone_from(recording);
            playback.go_to(0, false);
        }
    }
}

impl Playback {
    fn play_or_pause(&mut self) {
        match self.next_step {
            Some(_) => self.go_to(self.step, false),
            None if self.step == last_step(&self.recording) => self.go_to(0, true),
            None => self.go_to(self.step + 1, true),
        }
    }

    fn go_to(&mut self, step: usize, play_on: bool) {
        self.step = step.min(last_step(&self.recording));
        let is_playing = play_on && self.step < last_step(&self.recording);
        let (itself, next) = (self.itself.clone(), self.step + 1);
        let advance = move || itself.upgrade().into_iter().for_each(|itself| itself.borrow_mut().go_to(next, true));
        self.next_step = is_playing.then(|| dom::after(STEP_MS, advance));

        let text = dom::text();
        let label = if is_playing { text.get("old-maid.watch.pause") } else { text.get("old-maid.watch.play") };
        dom::write(&self.play, &label);
        dom::set_value(&self.scrubber, &self.step.to_string());
        // A screen reader hears the game once the reader has started it, and not at every new deal.
        dom::set(&self.sentence, "aria-live", if self.step > 0 { "polite" } else { "off" });
        let scene = Scene::at(&self.recording, self.step);
        dom::write(&self.sentence, &text.sentences(&scene.sentences));
        dom::clear(&self.seats);
        for (number, seat) in (1..).zip(&scene.seats) {
            let row = dom::add(&self.seats, "li", "");
            dom::flag(&row, "data-acting", seat.is_acting);
            dom::add_text(
                &row,
                "span",
                "watch-name",
                &text.say(&Message::new("old-maid.watch.seat").count("seat", number)),
            );
            let hand = dom::add(&row, "span", "watch-hand");
            for (held, movement) in &seat.cards {
                let card = dom::add_text(&hand, "span", "watch-card", &self.recording.name(*held));
                dom::set(&card, "data-fate", movement.name());
                dom::flag(&card, "data-joker", *held == JOKER);
            }
            if let Some(standing) = &seat.standing {
                dom::add_text(&hand, "span", "watch-standing", &text.say(standing));
            }
        }
    }
}
