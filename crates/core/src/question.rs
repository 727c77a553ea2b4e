//! A checked link: every case that it asks about, and its canonical spelling.

mod given;
mod sweep;
mod versus;

use self::given::Given;
pub use self::sweep::Sweep;
pub use self::versus::Versus;
use crate::experiment::{Declaration, TraceSink};
use crate::input::{LONGEST_TEXT, Source, fold, list};
use crate::link::Link;
use crate::param::{Kind, Range, Role, too_long};
use crate::report::{Keyed, Setting};
use crate::{Message, Param, Refusal, Values};

pub const SEED: Param =
    Param::new("seed", Kind::Number(Range::count(0, u64::MAX).or_word(&[NEW_SEED])), "7").role(Role::More);
/// Asks for a seed of the visitor's own.
pub const NEW_SEED: &str = "new";
/// How the page presents any experiment.
pub static PRESENTATION: [Param; 2] = [
    Param::new("guess", Kind::Choice(&["off", "on"]), "off").role(Role::View),
    Param::new("view", Kind::Choice(&["page", "large", "embed"]), "page").role(Role::View),
];
pub const COMPARISON_KEYS: [&str; 3] = ["sweep", "versus", "plot"];
pub const MOST_CASES: usize = 400;
pub const MOST_PLOTS: usize = 6;

/// A question that can be answered.
#[derive(Clone)]
pub struct Question {
    /// Spells out all that affects the numbers, so that no later default can change them.
    pub link: Link,
    /// What the reader should know about the link itself. None of it is part of the answer.
    pub remarks: Vec<Message>,
    pub sweep: Option<Sweep>,
    pub versus: Vec<Versus>,
    /// The figures that a sweep plots. With none named, the headline ones.
    pub plot: Vec<String>,
    /// Each distinct set of values to run.
    pub(crate) cases: Vec<Values>,
    /// The index into `cases` for each series (the question, then each `versus`) and point of the sweep.
    pub(crate) grid: Vec<Vec<usize>>,
}

impl Question {
    /// Checks a link. `fresh_seed` is used where it says `seed=new`.
    pub fn new(link: &Link, fresh_seed: u64) -> Result<Self, Vec<Refusal>> {
        let sweep = single(link, "sweep")?.map(|text| Sweep::read(link.experiment, text)).transpose().map_err(one)?;
        let variable = sweep.as_ref().and_then(Sweep::variable);
        let given = Given::read(link, variable, fresh_seed)?;
        let versus = Versus::read_all(link, variable).map_err(one)?;
        let plot = read_plot(single(link, "plot")?.filter(|_| sweep.is_some())).map_err(one)?;
        let mut question = Self {
            link: Link::new(link.experiment),
            remarks: Vec::new(),
            sweep,
            versus,
            plot,
            cases: Vec::new(),
            grid: Vec::new(),
        };
        question.lay_out_cases(&given).map_err(one)?;
        question.spell_out(&given).map_err(one)?;
        question.remark_on(link);
        Ok(question)
    }

    /// Checks a whole URL or its tail.
    pub fn read(link: &str, fresh_seed: u64) -> Result<Self, Vec<Refusal>> {
        Self::new(&Link::read(link).map_err(one)?, fresh_seed)
    }

    pub fn experiment(&self) -> &'static Declaration {
        self.link.experiment
    }

    /// A parameter's canonical text, with a line for each time that it is given.
    pub fn text(&self, param: &Param) -> String {
        let lines: Vec<&str> = self.link.given(param.name).iter().map(|entry| entry.text.as_str()).collect();
        if lines.is_empty() { param.default.to_owned() } else { lines.join("\n") }
    }

    /// Whether a parameter bears on any of the cases.
    pub fn uses(&self, param: &Param) -> bool {
        self.cases.iter().any(|values| values.texts.get(param.name).is_some())
    }

    /// Whether this is the parameter that the sweep varies.
    pub fn sweeps(&self, param: &Param) -> bool {
        self.sweep.as_ref().is_some_and(|sweep| sweep.name == param.name)
    }

    /// Replays the first case's first run, trial by trial.
    pub fn trace(&self, sink: TraceSink) {
        (self.experiment().prepare)(&self.cases[0]).expect("every case was checked").trace(sink);
    }

    pub(crate) fn settings(&self) -> Keyed<Setting> {
        let mut settings = Keyed::default();
        for entry in &self.link.entries {
            let repeated = self.experiment().param(&entry.name).map_or(entry.name == "versus", Param::is_repeated);
            let setting = if repeated {
                Setting::Repeated(self.link.given(&entry.name).iter().map(|entry| entry.text.clone()).collect())
            } else {
                Setting::One(entry.text.clone())
            };
            settings.insert(&entry.name, setting);
        }
        settings
    }

    fn lay_out_cases(&mut self, given: &Given) -> Result<(), Refusal> {
        let points = self.sweep.as_ref().map_or(1, |sweep| sweep.points.len());
        let count = points * (self.versus.len() + 1);
        // Each case is parsed afresh, so long values leave room for fewer.
        let most = (LONGEST_TEXT / (given.length() + self.versus.iter().map(Versus::length).sum::<usize>()))
            .clamp(1, MOST_CASES);
        if count > most {
            let cause = Message::new("sweep.too-many").count("count", count as u64).count("most", most as u64);
            return Err(Refusal::new(cause).at(if self.sweep.is_some() { "sweep" } else { "versus" }));
        }
        if let Some(sweep) = &self.sweep {
            sweep.check_used(given, &self.versus)?;
        }
        for versus in [None].into_iter().chain(self.versus.iter().map(Some)) {
            let mut row = Vec::new();
            for point in 0..points {
                let point = self.sweep.as_ref().map(|sweep| (sweep, point));
                let values = given.case(point, versus)?;
                let known = self.cases.iter().position(|case| *case == values);
                row.push(known.unwrap_or(self.cases.len()));
                if known.is_none() {
                    self.cases.push(values);
                }
            }
            self.grid.push(row);
        }
        let swept = self.sweep.as_ref().and_then(|sweep| self.experiment().param(&sweep.name));
        match swept.filter(|param| !self.uses(param)) {
            Some(param) => Err(Refusal::quoting("sweep.no-bearing", param.name).at("sweep")),
            None => Ok(()),
        }
    }

    fn spell_out(&mut self, given: &Given) -> Result<(), Refusal> {
        for param in self.experiment().all_params() {
            let text = given.text(param.name);
            if self.uses(param) && (param.role != Role::View || text != param.default) {
                for line in text.split('\n') {
                    self.link.push(param.name, line, Source::Shared);
                }
            }
        }
        if let Some(sweep) = &self.sweep {
            self.link.push("sweep", &sweep.write(), Source::Shared);
        }
        if !self.plot.is_empty() {
            self.link.push("plot", &self.plot.join(","), Source::Shared);
        }
        for versus in &self.versus {
            self.link.push("versus", &versus.write(), Source::Shared);
        }
        // Leave room for the site's address: a link that we write must be one that we read.
        const ADDRESS: usize = 2_000;
        if self.link.write().len() + ADDRESS > LONGEST_TEXT { Err(too_long()) } else { Ok(()) }
    }

    fn remark_on(&mut self, link: &Link) {
        if link.unversioned {
            self.remarks.push(Message::new("link.unversioned"));
        }
        let is_ignored = |name: &&str| match self.experiment().param(name) {
            Some(param) => !self.uses(param),
            None => !COMPARISON_KEYS.contains(name) || (*name == "plot" && self.sweep.is_none()),
        };
        let mut ignored: Vec<&str> = link.entries.iter().map(|entry| entry.name.as_str()).filter(is_ignored).collect();
        ignored.dedup();
        if !ignored.is_empty() {
            self.remarks.push(Message::new("link.ignored").excerpt("keys", &ignored.join(", ")));
        }
    }
}

fn one(refusal: Refusal) -> Vec<Refusal> {
    vec![refusal]
}

/// The text of a comparison key that may be given once. An empty one is no comparison.
fn single<'a>(link: &'a Link, name: &str) -> Result<Option<&'a str>, Vec<Refusal>> {
    let entries = link.given(name);
    match entries.iter().find(|entry| entry.text != entries[0].text) {
        Some(other) => Err(one(given::twice(&entries[0].text, &other.text).at(name))),
        None => Ok(entries.first().map(|entry| entry.text.as_str()).filter(|text| !text.trim().is_empty())),
    }
}

fn read_plot(text: Option<&str>) -> Result<Vec<String>, Refusal> {
    let mut keys: Vec<String> = Vec::new();
    for key in list::items(&fold(text.unwrap_or_default())) {
        if !keys.iter().any(|known| known.eq_ignore_ascii_case(key)) {
            keys.push(key.to_owned());
        }
        if keys.len() > MOST_PLOTS {
            return Err(Refusal::new(Message::new("plot.too-many").count("most", MOST_PLOTS as u64)).at("plot"));
        }
    }
    Ok(keys)
}
