//! The page's one loop: an action changes the draft link, the link starts a run, the run is shown.

mod action;
mod address;
mod crew;
mod events;
mod running;
mod status;

use gloo_timers::callback::Timeout;
use js_sys::Function;
use saikoro_core::experiment::Declaration;
use saikoro_core::input::Source;
use saikoro_core::link::Link;
use saikoro_core::question::Question;
use saikoro_core::{Message, Refusal};
use wasm_bindgen::prelude::*;

pub use self::action::{Action, Stage, edit, send, set};
pub use self::address::absolute;
use self::address::{Address, Gesture};
use self::crew::Crew;
use self::running::Running;
pub use self::status::announce;
use crate::answer::Answer;
use crate::form::{self, Form};
use crate::{dom, share};

/// How long typing must pause before half a value is called a mistake.
const TYPING_PAUSE_MS: u32 = 600;
/// How long a drag must pause before anything but the main chart is drawn.
const DRAG_PAUSE_MS: f64 = 150.0;

pub fn start(spawn: Function) {
    let name = dom::by_id("main").get_attribute("data-experiment").unwrap_throw();
    let experiment = Declaration::named(&name).unwrap_throw();
    action::install(Page::new(experiment, spawn));
    events::listen();
    send(Action::Navigate);
}

struct Page {
    /// What the form holds, good or bad.
    draft: Link,
    /// Why the draft can't be asked.
    refusals: Vec<Refusal>,
    refusal_timer: Option<Timeout>,
    remarks: Vec<Message>,
    /// The last good question.
    running: Option<Running>,
    /// A question that waits for the run before it to be drawn once, so that a drag shows something.
    held: Option<Question>,
    tick: Option<(f64, Timeout)>,
    dragging_until: f64,
    crew: Crew,
    address: Address,
    form: Form,
    answer: Answer,
}

impl Page {
    fn new(experiment: &'static Declaration, spawn: Function) -> Self {
        Self {
            draft: Link::new(experiment),
            refusals: Vec::new(),
            refusal_timer: None,
            remarks: Vec::new(),
            running: None,
            held: None,
            tick: None,
            dragging_until: 0.0,
            crew: Crew::new(spawn),
            address: Address::default(),
            form: Form::new(experiment),
            answer: Answer::new(experiment),
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Edit(name, texts, stage) => self.edit(name, &texts, stage),
            Action::Set(settings, source) => self.set(&settings, source),
            Action::Navigate => self.open(&address::fragment(), Gesture::Arrival),
            Action::Follow(fragment) => self.open(&fragment, Gesture::Click),
            Action::Press(button) => self.press(&button),
            Action::Reply(worker, reply) => {
                let heard = self.crew.hear(worker, reply);
                if let Some(running) = &mut self.running {
                    running.take(heard);
                }
            }
            Action::Restyle => self.restyle(),
            Action::Resize => self.answer.resize(),
            Action::Tick => {
                self.tick = None;
                if self.dragging_until <= dom::now() {
                    self.answer.draw_next();
                }
            }
            Action::ShowRefusals => self.show_refusals(),
            Action::WriteAddress => self.address.flush(),
        }
        self.advance();
    }

    fn question(&self) -> Option<&Question> {
        self.held.as_ref().or(self.running.as_ref().map(Running::question))
    }

    fn open(&mut self, fragment: &str, gesture: Gesture) {
        self.address.forget();
        match Link::with_fragment(self.draft.experiment, fragment) {
            Ok(mut link) => {
                if let (Gesture::Click, Some(view)) = (gesture, self.draft.given("view").first()) {
                    link.set("view", &view.text, Source::Shared);
                }
                self.draft = link;
                if let Some(question) = self.ask(gesture) {
                    self.draft = question.link;
                    self.remarks = question.remarks;
                }
            }
            Err(refusal) => self.refusals = vec![refusal],
        }
        if !self.refusals.is_empty() {
            // There is nothing to guess at, and the form must show what is wrong.
            self.answer.stop_guessing();
            let mut mended = self.draft.clone();
            self.refusals.iter().for_each(|refusal| mended.remove(&refusal.field));
            if let Ok(question) = Question::new(&mended, 0) {
                self.form.reflect(&question);
            }
        }
        self.form.fill(&self.draft, None);
        self.show_refusals();
    }

    fn edit(&mut self, name: &'static str, texts: &[String], stage: Stage) {
        self.dragging_until = if stage == Stage::Changing { dom::now() + DRAG_PAUSE_MS } else { 0.0 };
        self.draft.remove(name);
        for text in texts {
            self.draft.push(name, text, Source::Typed);
        }
        if self.ask(Gesture::Edit(name, stage)).is_some() || stage == Stage::Done {
            self.show_refusals();
        } else {
            self.refusal_timer = Some(dom::after(TYPING_PAUSE_MS, || send(Action::ShowRefusals)));
        }
    }

    fn set(&mut self, settings: &[(&'static str, String)], source: Source) {
        for (name, text) in settings {
            if text.is_empty() {
                self.draft.remove(name)
            } else {
                self.draft.set(name, text, source)
            }
            self.form.fill(&self.draft, Some(name));
        }
        self.ask(Gesture::Click);
        self.show_refusals();
    }

    /// Asks the draft, if it is a good question.
    fn ask(&mut self, gesture: Gesture) -> Option<Question> {
        self.remarks.clear();
        let edited = if let Gesture::Edit(name, _) = gesture { Some(name) } else { None };
        let question = match form::question(&mut self.draft, crate::fresh_seed(), edited) {
            Ok((question, changed)) => {
                for name in changed {
                    self.form.fill(&self.draft, Some(name));
                }
                question
            }
            Err(refusals) => {
                self.refusals = refusals;
                return None;
            }
        };
        self.refusals.clear();
        self.address.note(&question, gesture);
        self.reflect(&question);
        if self.question().is_none_or(|asked| asked.link.entries != question.link.entries) {
            self.held = Some(question.clone());
        }
        Some(question)
    }

    /// Brings up to date all that depends on the question alone.
    fn reflect(&mut self, question: &Question) {
        self.form.reflect(question);
        self.answer.reflect(question);
        share::reflect(question);
    }

    fn show_refusals(&mut self) {
        self.refusal_timer = None;
        let unplaced = self.form.show_refusals(&self.refusals);
        status::show_notices(self.draft.experiment, &unplaced, &self.remarks);
        dom::flag(&dom::by_id("main"), "data-stale", !self.refusals.is_empty());
    }

    fn press(&mut self, button: &str) {
        match (button, &mut self.running) {
            ("new-seed", _) => self.set(&[("seed", crate::fresh_seed().to_string())], Source::Shared),
            ("large", _) => {
                let view = if self.draft.given("view").is_empty() { "large" } else { "" };
                self.set(&[("view", view.to_owned())], Source::Shared);
            }
            ("reveal", _) => self.answer.reveal(),
            (_, None) => {}
            ("stop", Some(running)) => running.stop(self.crew.recall()),
            ("resume", Some(running)) => running.resume(),
            ("pin", Some(running)) => {
                self.draft.push("versus", &form::pinned(running.question()), Source::Shared);
                self.form.fill(&self.draft, Some("versus"));
                self.ask(Gesture::Click);
                self.show_refusals();
                announce(&dom::text().get("page.pinned"));
            }
            (_, Some(running)) => {
                self.address.flush();
                share::press(button, self.held.as_ref().unwrap_or(running.question()), &running.report());
            }
        }
    }

    fn restyle(&mut self) {
        self.form = Form::new(self.draft.experiment);
        self.form.fill(&self.draft, None);
        self.answer.rebuild();
        if let Some(question) = self.question().cloned() {
            self.reflect(&question);
        }
        if let Some(running) = &mut self.running {
            running.redraw();
        }
        self.show_refusals();
    }

    /// Feeds the workers, draws if that is due, and sets the alarm for whatever must wait.
    fn advance(&mut self) {
        self.start_held();
        let mut alarm = f64::INFINITY;
        if let Some(running) = &mut self.running {
            alarm = self.crew.feed(running);
            if let Some(report) = running.report_if_due() {
                self.form.offer_figures(&report);
                self.answer.show(running.question(), report, !running.wants_workers());
                running.drawn();
                status::show_progress(running);
            }
            alarm = alarm.min(running.next_draw());
            if self.held.is_some() {
                alarm = alarm.min(running.may_be_replaced_at());
            }
        }
        if self.answer.is_behind() {
            alarm = alarm.min(self.dragging_until);
        }
        let working = self.running.as_ref().is_some_and(Running::is_working);
        status::show_busy(working || self.held.is_some() || self.answer.is_behind() || self.refusal_timer.is_some());
        if alarm < self.tick.as_ref().map_or(f64::INFINITY, |(set_for, _)| *set_for) {
            let wait = (alarm - dom::now()).max(0.0).ceil() as u32;
            self.tick = Some((alarm, dom::after(wait, || send(Action::Tick))));
        }
    }

    fn start_held(&mut self) {
        let is_free = self.running.as_ref().is_none_or(|running| running.may_be_replaced_at() <= dom::now());
        if let Some(question) = self.held.take_if(|_| is_free) {
            self.crew.recall();
            self.running = Some(Running::new(question, self.running.take()));
        }
    }
}
