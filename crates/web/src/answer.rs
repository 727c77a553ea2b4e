//! Shows a report: its sentence, figures, charts, tables and notes.

mod figures;
mod guess;

use saikoro_core::common::PRESENTATION;
use saikoro_core::question::Question;
use saikoro_core::report::Findings;
use saikoro_core::{Keyed, Refusal, Report};

use self::guess::Guess;
use crate::chart_panel::ChartPanel;
use crate::fold::Fold;
use crate::views::{OpenView, View};
use crate::{canvas, dom, table};

/// While a run goes on, the charts below the main one are redrawn this seldom, to leave it the processor.
const BETWEEN_REFRESHES_MS: f64 = 1000.0;

pub struct Answer {
    guess: Guess,
    parts: Parts,
    draws: u32,
    refreshed_at: f64,
}

/// All that is made anew in another language or theme.
struct Parts {
    report: Option<Report>,
    panels: Vec<(String, ChartPanel)>,
    /// How many of the panels are on the stage.
    staged: usize,
    /// The pieces still to bring up to date, one to a turn of the event loop so that a drag stays smooth.
    behind: Vec<Piece>,
    other_figures: Fold,
    tables: Vec<(String, Fold)>,
    view: Option<Box<dyn View>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Chart(usize),
    Tables,
}

impl Answer {
    pub fn new(open_view: Option<OpenView>) -> Self {
        let view = open_view.map(|open| open(&dom::by_id("own-view")));
        Self { guess: Guess::default(), parts: Parts::new(view), draws: 0, refreshed_at: 0.0 }
    }

    pub fn rebuild(&mut self) {
        let mut view = self.parts.view.take();
        view.iter_mut().for_each(|view| view.restyle());
        self.parts = Parts::new(view);
    }

    /// Lays the page out as the link asks.
    pub fn reflect(&mut self, question: &Question) {
        let [guess, view, _] = PRESENTATION.each_ref().map(|param| question.text(param));
        if dom::root().get_attribute("data-view").as_ref() != Some(&view) {
            dom::set(&dom::root(), "data-view", &view);
            self.resize();
        }
        dom::set_state(&dom::by_id("large"), "aria-pressed", view == "large");
        if let Some((param, program)) = question.experiment().program() {
            dom::write(&dom::by_id("own-title"), &(program.title)(&question.text(param)).unwrap_or_default());
        }
        self.guess.ask(guess == "on");
        self.guess.describe(question);
        self.refreshed_at = dom::now();
    }

    pub fn stop_guessing(&mut self) {
        self.guess.ask(false);
    }

    pub fn reveal(&mut self) {
        self.guess.reveal(self.parts.report.as_ref());
    }

    pub fn resize(&self) {
        canvas::forget_sizes();
        for (_, panel) in &self.parts.panels {
            panel.fit();
        }
    }

    /// Shows the main chart and figures at once, and leaves the rest to [`Answer::draw_next`].
    pub fn show(&mut self, question: &Question, mut report: Report, is_final: bool) {
        let lead = report.lead_chart();
        if lead > 0 {
            report.findings.charts[..=lead].rotate_right(1);
        }
        let (text, findings, parts) = (dom::text(), &report.findings, &mut self.parts);
        let is_sweep = question.sweep.is_some();
        // The old chart stays until there is a new one, or it is certain that none will come.
        if report.complete || !findings.charts.is_empty() {
            parts.arrange_panels(findings, if is_sweep { 2 } else { 1 });
        }
        if let (Some((_, panel)), Some(chart)) = (parts.panels.first(), findings.charts.first()) {
            panel.show(chart, &report.link);
            if let Some(view) = parts.view.as_mut().filter(|_| !is_sweep) {
                view.show(question, &report, panel);
            }
        }
        dom::flag(&dom::by_id("own-view"), "hidden", is_sweep || parts.view.is_none() || parts.panels.is_empty());
        if report.complete || !findings.summary.is_empty() {
            dom::write(&dom::by_id("summary"), &text.sentences(&findings.summary));
        }
        if report.complete {
            dom::write(&dom::by_id("spoken-summary"), &text.sentences(&findings.summary));
        }
        let headlines = dom::by_id("figures");
        dom::clear(&headlines);
        figures::add_all(&headlines, &findings.figures, true);
        show_notes(findings);
        self.guess.show(&report);
        let refreshes = is_final || dom::now() - self.refreshed_at > BETWEEN_REFRESHES_MS;
        if refreshes {
            self.refreshed_at = dom::now();
        }
        let charts = 1..if refreshes { parts.panels.len() } else { parts.staged };
        for piece in charts.map(Piece::Chart).chain(refreshes.then_some(Piece::Tables)) {
            if !parts.behind.contains(&piece) {
                parts.behind.push(piece);
            }
        }
        self.draws += 1;
        dom::set_all(&dom::by_id("main"), &[("data-drawn", &self.draws.to_string()), ("data-link", &report.link)]);
        parts.report = Some(report);
    }

    pub fn show_failure(&mut self, question: &Question, failure: &Refusal) {
        if let Some(view) = self.parts.view.as_mut().filter(|_| question.sweep.is_none()) {
            view.show_failure(question, failure);
            dom::flag(&dom::by_id("own-view"), "hidden", false);
        }
    }

    pub fn is_behind(&self) -> bool {
        !self.parts.behind.is_empty()
    }

    pub fn draw_next(&mut self) {
        if self.is_behind() {
            match self.parts.behind.remove(0) {
                Piece::Chart(index) => self.parts.show_chart(index),
                Piece::Tables => self.parts.show_tables(),
            }
        }
    }
}

impl Parts {
    fn new(view: Option<Box<dyn View>>) -> Self {
        for id in ["stage", "stage-notes", "charts", "tables", "main-tables", "other-figures"] {
            dom::clear(&dom::by_id(id));
        }
        canvas::forget_sizes();
        Self {
            report: None,
            panels: Vec::new(),
            staged: 0,
            behind: Vec::new(),
            other_figures: Fold::new(&dom::by_id("other-figures"), false),
            tables: Vec::new(),
            view,
        }
    }

    /// Keeps the panels that stay, with their switched-off series, and makes those that are new.
    fn arrange_panels(&mut self, findings: &Findings, staged: usize) {
        let is_same = self.staged == staged
            && self.panels.iter().map(|(id, _)| id).eq(findings.charts.iter().map(|chart| &chart.id));
        if is_same {
            return;
        }
        let [stage, stage_notes, others] = ["stage", "stage-notes", "charts"].map(dom::by_id);
        for host in [&stage, &stage_notes, &others] {
            dom::clear(host);
        }
        let mut old = std::mem::take(&mut self.panels);
        for (index, chart) in findings.charts.iter().enumerate() {
            let kept = old.iter().position(|(id, _)| *id == chart.id).map(|position| old.swap_remove(position).1);
            let panel = kept.unwrap_or_else(ChartPanel::new);
            if index < staged {
                panel.attach(&stage, &stage_notes);
            } else {
                let card = dom::add(&others, "div", "card");
                panel.attach(&card, &card);
            }
            self.panels.push((chart.id.clone(), panel));
        }
        self.staged = staged;
        dom::set(&stage, "data-charts", &staged.min(self.panels.len()).to_string());
        canvas::forget_sizes();
    }

    fn show_chart(&self, index: usize) {
        if let (Some(report), Some((_, panel))) = (&self.report, self.panels.get(index))
            && let Some(chart) = report.findings.charts.get(index)
        {
            panel.show(chart, &report.link);
        }
    }

    fn show_tables(&mut self) {
        let Some(Report { findings, complete, .. }) = &self.report else { return };
        let text = dom::text();
        let figures: Keyed<_> = findings.figures.clone();
        let count = figures.iter().filter(|(_, figure)| !figure.headline).count();
        dom::flag(&dom::by_id("other-figures"), "hidden", count == 0);
        self.other_figures.show(&text.get("page.other-figures"), *complete && count < 200, move |body| {
            figures::add_all(&dom::add(body, "div", "figures"), &figures, false);
        });
        if !self.tables.iter().map(|(key, _)| key.as_str()).eq(findings.tables.iter().map(|(key, _)| key)) {
            let [main, rest] = ["main-tables", "tables"].map(dom::by_id);
            dom::clear(&main);
            dom::clear(&rest);
            let fold = |headline| Fold::new(if headline { &main } else { &rest }, headline);
            self.tables = findings.tables.iter().map(|(key, table)| (key.to_owned(), fold(table.headline))).collect();
        }
        for ((key, fold), (_, table)) in self.tables.iter().zip(findings.tables.iter()) {
            dom::set(fold.root(), "data-table", key);
            let table = table.clone();
            fold.show(&text.say(&table.title), false, move |body| table::add(body, &table));
        }
    }
}

fn show_notes(findings: &Findings) {
    let (text, notes, onward) = (dom::text(), dom::by_id("notes"), dom::by_id("onward"));
    dom::clear(&notes);
    for note in &findings.notes {
        dom::add_text(&notes, "li", "", &text.say(note));
    }
    dom::clear(&onward);
    for link in &findings.onward {
        table::add_link(&onward, "button", link);
    }
}
