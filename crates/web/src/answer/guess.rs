//! `guess=on`: the result stays hidden until the reader has guessed it.

use saikoro_core::dice::letter;
use saikoro_core::fraction::to_float;
use saikoro_core::input::Source;
use saikoro_core::input::number::{self, Quantity};
use saikoro_core::param::{Kind, Role};
use saikoro_core::question::Question;
use saikoro_core::report::Unit;
use saikoro_core::{Figure, Message, Param, Refusal, Report};

use crate::dom;

#[derive(Default)]
pub struct Guess {
    state: State,
}

#[derive(Clone, Default, PartialEq)]
enum State {
    #[default]
    Off,
    Asking,
    /// The guess, and the question that it was about.
    Revealed(Option<f64>, String),
}

impl Guess {
    pub fn ask(&mut self, wanted: bool) {
        match (&self.state, wanted) {
            (_, false) => self.state = State::Off,
            (State::Off, true) => self.state = State::Asking,
            _ => {}
        }
        dom::flag(&dom::root(), "data-guessing", self.state == State::Asking);
    }

    /// Lists what the question is about, as the form is hidden with the result.
    pub fn describe(&self, question: &Question) {
        if self.state != State::Asking {
            return;
        }
        let (text, experiment, list) = (dom::text(), question.experiment(), dom::by_id("guess-settings"));
        dom::clear(&list);
        let is_own = |param: &Param| param.is_declared() || experiment.params.iter().any(|own| own.name == param.name);
        for param in question.params.iter().filter(|param| question.uses(param) && is_own(param)) {
            let value = question.text(param);
            let is_swept = question.sweeps(param);
            if is_swept || (param.role != Role::Main && value == param.default) {
                continue;
            }
            dom::add_text(&list, "dt", "", &text.say(&experiment.label(&param.name)));
            if param.program().is_some() {
                dom::add_text(&dom::add(&list, "dd", ""), "pre", "", &value);
                continue;
            }
            for (place, line) in value.lines().enumerate() {
                let shown = match param.kind {
                    Kind::Choice(_) => text.say(&experiment.choice(param, line)),
                    _ if param.is_repeated() && !line.contains(':') => {
                        param.as_typed(&format!("{}:{line}", letter(place)))
                    }
                    _ => param.as_typed(line),
                };
                dom::add_text(&list, "dd", "", &shown.replace(':', ": "));
            }
        }
    }

    pub fn show(&self, report: &Report) {
        let (text, figure) = (dom::text(), guessed(report));
        if self.state == State::Asking {
            let prompt = match figure {
                Some(figure) if figure.unit == Unit::Chance => {
                    Message::new("page.guess.percent").message("figure", figure.label.clone())
                }
                Some(figure) => Message::new("page.guess.number").message("figure", figure.label.clone()),
                None => {
                    let title = report.findings.charts.first().map(|chart| chart.title.clone());
                    Message::new("page.guess.shape").message("chart", title.unwrap_or(Message::verbatim("…")))
                }
            };
            dom::write(&dom::by_id("guess-prompt"), &text.say(&prompt));
            dom::flag(&dom::by_id("guess-box"), "hidden", figure.is_none());
        }
        let verdict = match (&self.state, figure) {
            (State::Revealed(Some(guess), link), Some(figure)) if *link == report.link => figure.best().map(|answer| {
                Message::new("page.guess.verdict")
                    .message("figure", figure.label.clone())
                    .text("guess", &text.in_unit(*guess, figure.unit))
                    .text("answer", &text.in_unit(answer, figure.unit))
            }),
            _ => None,
        };
        dom::write(&dom::by_id("guess-verdict"), &text.sentences(&verdict));
    }

    pub fn reveal(&mut self, report: Option<&Report>) {
        let Some(report) = report else { return };
        let typed = dom::value(&dom::by_id("guess-box"));
        let guess = match guessed(report).map(|figure| read(&typed, figure.unit)).transpose() {
            Ok(guess) => guess,
            Err(refusal) => return dom::write(&dom::by_id("guess-refusal"), &refusal.explanation(dom::text())),
        };
        self.state = State::Revealed(guess, report.link.clone());
        self.ask(true);
        self.show(report);
        dom::focus(&dom::by_id("summary"));
    }
}

fn guessed(report: &Report) -> Option<&Figure> {
    report.findings.figures.iter().map(|(_, figure)| figure).find(|figure| figure.headline)
}

/// A chance is asked for in percent, with or without the sign, but a fraction is itself.
fn read(typed: &str, unit: Unit) -> Result<f64, Refusal> {
    let is_chance = unit == Unit::Chance;
    let number =
        to_float(&number::read(typed, if is_chance { Quantity::Share } else { Quantity::Amount }, Source::Shared)?);
    Ok(if is_chance && !typed.contains(['%', '％', '/', '／']) { number / 100.0 } else { number })
}
