//! Play, pause, step and scrub through the charted run of the coin game.

mod bars;

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use saikoro_core::experiments::coins::Balances;
use saikoro_core::question::Question;
use saikoro_core::{Message, Report};
use web_sys::Element;

use self::bars::Bars;
use super::View;
use crate::chart_panel::ChartPanel;
use crate::dom;

/// A run plays for about this long, unless it has so few frames that each would linger.
const WHOLE_RUN_MS: usize = 20_000;
const SLOWEST_STEP_MS: usize = 800;

pub struct Playback {
    controls: Rc<RefCell<Controls>>,
    _listeners: [EventListener; 4],
}

struct Controls {
    itself: Weak<RefCell<Self>>,
    run: Balances,
    /// One scale for every frame.
    extent: [f64; 2],
    link: String,
    /// Until the reader chooses a frame, the bars follow the run's newest.
    chosen: Option<usize>,
    /// Set while playing.
    next_step: Option<Timeout>,
    chart: Option<ChartPanel>,
    play: Element,
    scrubber: Element,
    position: Element,
    bars: Bars,
}

impl Playback {
    pub fn new(host: &Element) -> Self {
        let text = dom::text();
        let root = dom::add(host, "div", "playback");
        dom::set_all(&root, &[("role", "group"), ("aria-label", &text.get("coins.playback"))]);
        let buttons = dom::add(&root, "div", "buttons");
        let play = dom::add_button(&buttons, "primary", "");
        let add_step = |arrow, label: String| {
            let button = dom::add_button(&buttons, "playback-step", arrow);
            dom::set_all(&button, &[("aria-label", &label), ("title", &label)]);
            button
        };
        let back = add_step("←", text.get("coins.playback.back"));
        let forward = add_step("→", text.get("coins.playback.forward"));
        let scrubber = dom::add(&buttons, "input", "");
        dom::set_all(&scrubber, &[("type", "range"), ("aria-label", &text.get("coins.axis.trial"))]);
        let controls = Rc::new_cyclic(|itself| {
            RefCell::new(Controls {
                itself: itself.clone(),
                run: Balances::default(),
                extent: [0.0; 2],
                link: String::new(),
                chosen: None,
                next_step: None,
                chart: None,
                play: play.clone(),
                scrubber: scrubber.clone(),
                position: dom::add(&root, "p", "playback-position"),
                bars: Bars::new(&root),
            })
        });
        controls.borrow_mut().draw();

        let on = |control: &Element, event, act: fn(&mut Controls)| {
            let controls = controls.clone();
            dom::listen(control, event, move |_| act(&mut controls.borrow_mut()))
        };
        let listeners = [
            on(&play, "click", Controls::play_or_pause),
            on(&back, "click", |controls| controls.pause_at(controls.frame().saturating_sub(1))),
            on(&forward, "click", |controls| controls.pause_at(controls.next_or_first())),
            on(&scrubber, "input", |controls| controls.pause_at(dom::value(&controls.scrubber).parse().unwrap_or(0))),
        ];
        Self { controls, _listeners: listeners }
    }
}

impl View for Playback {
    fn show(&mut self, _: &Question, report: &Report, main_chart: &ChartPanel) {
        let mut controls = self.controls.borrow_mut();
        if controls.link != report.link {
            controls.link.clone_from(&report.link);
            (controls.chosen, controls.next_step) = (None, None);
        }
        controls.chart = Some(main_chart.clone());
        controls.run = report.findings.playback.get::<Balances>().cloned().unwrap_or_default();
        controls.extent = controls.run.extent();
        controls.draw();
    }
}

impl Controls {
    fn frame(&self) -> usize {
        self.chosen.unwrap_or(usize::MAX).min(self.run.last_frame())
    }

    fn next_or_first(&self) -> usize {
        (self.frame() + 1) % (self.run.last_frame() + 1)
    }

    fn play_or_pause(&mut self) {
        match self.next_step {
            Some(_) => self.pause_at(self.frame()),
            None => self.play_from(self.next_or_first()),
        }
    }

    fn pause_at(&mut self, frame: usize) {
        (self.chosen, self.next_step) = (Some(frame), None);
        self.draw();
    }

    fn play_from(&mut self, frame: usize) {
        let last = self.run.last_frame();
        if frame >= last {
            return self.pause_at(last);
        }
        let frame_ms = (WHOLE_RUN_MS / last).clamp(1, SLOWEST_STEP_MS);
        // Without motion, the run is a few still pictures.
        let stride = if prefers_reduced_motion() { SLOWEST_STEP_MS / frame_ms } else { 1 };
        let itself = self.itself.clone();
        let advance = move || itself.upgrade().into_iter().for_each(|it| it.borrow_mut().play_from(frame + stride));
        (self.chosen, self.next_step) = (Some(frame), Some(dom::after((stride * frame_ms) as u32, advance)));
        self.draw();
    }

    fn draw(&mut self) {
        let (text, frame, is_playing) = (dom::text(), self.frame(), self.next_step.is_some());
        let label = if is_playing { text.get("coins.playback.pause") } else { text.get("coins.playback.play") };
        dom::write(&self.play, &label);
        let trial = self.run.trials.get(frame).map(|trial| *trial as f64);
        if let Some(chart) = &self.chart {
            chart.set_cursor(self.chosen.and(trial));
        }
        // While a new run has no frame yet, the last one's bars keep the page from jumping.
        let Some(trial) = trial else { return };
        let position = Message::new("coins.playback.position").number("trial", trial);
        let step = Message::new("coins.playback.step").number("trials", self.run.trials_in_a_step());
        // A screen reader hears each step that the reader takes, and not a stream of them.
        dom::set(&self.position, "aria-live", if self.chosen.is_some() && !is_playing { "polite" } else { "off" });
        dom::write(&self.position, &text.sentences([&position, &step]));
        let last = self.run.last_frame().to_string();
        dom::set_all(&self.scrubber, &[("max", &last), ("aria-valuetext", &text.say(&position))]);
        dom::set_value(&self.scrubber, &frame.to_string());
        self.bars.show(&self.run, self.extent, frame);
    }
}

fn prefers_reduced_motion() -> bool {
    dom::window().match_media("(prefers-reduced-motion: reduce)").ok().flatten().is_some_and(|query| query.matches())
}
