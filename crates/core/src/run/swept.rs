//! The findings of a sweep: a panel for each plotted figure, and one table of them all.

use super::series_label;
use crate::fraction::to_float;
use crate::question::{Question, Sweep};
use crate::report::{Axis, Cell, Chart, Colour, Figure, Findings, Keyed, Mark, Origin, Plot, Series, Table, Unit, Xy};
use crate::{Arg, Message};

const PLOTTED_BY_DEFAULT: usize = 2;
const MOST_NOTES: usize = 4;

pub fn findings(question: &Question, sweep: &Sweep, cases: &[Findings]) -> Findings {
    let mut findings = Findings::default();
    let mut known: Keyed<&Figure> = Keyed::default();
    // Cases differ in their figures only as lists grow, so the first and the fullest have them all.
    let fullest = question
        .grid
        .iter()
        .filter_map(|row| row.iter().map(|case| &cases[*case]).max_by_key(|case| case.figures.iter().count()));
    for (key, figure) in fullest.chain(cases.first()).flat_map(|case| case.figures.iter()) {
        known.insert(key, figure);
        findings.plottable.insert(key, figure.label.clone());
    }
    let mut plotted: Vec<(&str, &Figure)> = Vec::new();
    for asked in &question.plot {
        let alike = || {
            known
                .iter()
                .find(|(key, _)| key.replace('"', "'").eq_ignore_ascii_case(asked))
                .map(|(key, figure)| (key, *figure))
        };
        let exactly = known.iter().find(|(key, _)| key == asked).map(|(key, figure)| (key, *figure));
        // A game's word may come up at only a few points.
        let anywhere = || cases.iter().find_map(|case| case.figures.iter().find(|(key, _)| key == asked));
        match exactly.or_else(anywhere).or_else(alike) {
            Some((key, figure)) => plotted.push((key, figure)),
            None if known.is_empty() => {}
            None => findings.notes.push(Message::new("plot.unknown").excerpt("text", asked)),
        }
    }
    if plotted.is_empty() {
        let headlines = known.iter().filter(|(_, figure)| figure.headline).take(PLOTTED_BY_DEFAULT);
        plotted.extend(headlines.map(|(key, figure)| (key, *figure)));
    }
    let swept = Swept::new(question, sweep, cases);
    findings.summary.extend(plotted.iter().filter_map(|(key, figure)| swept.extremes(key, figure)));
    findings.charts.extend(plotted.iter().map(|(key, figure)| swept.panel(key, figure)));
    findings.tables.insert("sweep", swept.table(&plotted));
    for note in cases.iter().flat_map(|case| &case.notes) {
        if findings.notes.len() < MOST_NOTES && !findings.notes.iter().any(|said| is_about(said, note)) {
            findings.notes.push(Message::new("sweep.note").message("text", note.clone()));
        }
    }
    findings
}

fn is_about(said: &Message, note: &Message) -> bool {
    matches!(said.args.get("text"), Some(Arg::Message(text)) if text.key == note.key)
}

struct Swept<'a> {
    question: &'a Question,
    cases: &'a [Findings],
    axis: Axis,
    xs: Vec<f64>,
    labels: Vec<Message>,
}

impl<'a> Swept<'a> {
    fn new(question: &'a Question, sweep: &Sweep, cases: &'a [Findings]) -> Self {
        let xs: Vec<f64> = sweep.points.iter().map(to_float).collect();
        let (first, middle, last) = (xs[0], xs[xs.len() / 2], xs[xs.len() - 1]);
        let title = sweep.label(question.experiment());
        let unit = if sweep.points.iter().all(|point| point.is_int()) { Unit::Whole } else { Unit::Number };
        let bunched_low = first > 0.0 && last >= 50.0 * first && middle < last / 4.0;
        let axis = Axis { log: bunched_low, ..Axis::new(title, unit).including(&[first, last]) };
        Self { question, cases, axis, xs, labels: series_label::all(question) }
    }

    /// The figure at each point of one series that has it yet.
    fn along(&self, series: usize, key: &str) -> Vec<(f64, &'a Figure)> {
        let cases = self.question.grid[series].iter().map(|case| &self.cases[*case]);
        self.xs.iter().zip(cases).filter_map(|(x, case)| Some((*x, case.figures.get(key)?))).collect()
    }

    fn extremes(&self, key: &str, figure: &Figure) -> Option<Message> {
        let points: Vec<(f64, f64)> = self.along(0, key).iter().filter_map(|(x, at)| Some((*x, at.best()?))).collect();
        let lowest = points.iter().copied().reduce(|best, next| if next.1 < best.1 { next } else { best })?;
        let highest = points.iter().copied().reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        let shown = |value| if figure.unit == Unit::Chance { Arg::Chance(value) } else { Arg::Number(value) };
        let sentence = Message::new(if lowest.1 == highest.1 { "sweep.level" } else { "sweep.extremes" })
            .message("figure", figure.label.clone())
            .message("param", self.axis.title.clone());
        Some(
            sentence
                .with("low", shown(lowest.1))
                .number("low-at", lowest.0)
                .with("high", shown(highest.1))
                .number("high-at", highest.0),
        )
    }

    fn panel(&self, key: &str, figure: &Figure) -> Chart {
        let series = (0..self.labels.len()).flat_map(|index| self.series(index, key, figure)).collect();
        let xy = Xy::new(self.axis.clone(), Axis::new(figure.label.clone(), figure.unit), series);
        let title = Message::new("sweep.chart")
            .message("figure", figure.label.clone())
            .message("param", self.axis.title.clone());
        let caption = Message::new(if figure.estimate.is_some() { "sweep.caption" } else { "sweep.caption.exact" });
        Chart {
            id: format!("sweep.{key}"),
            title,
            caption: caption.message("figure", figure.label.clone()),
            plot: Plot::Xy(xy),
        }
    }

    fn series(&self, index: usize, key: &str, figure: &Figure) -> Vec<Series> {
        let name = if self.labels.len() > 1 { &self.labels[index] } else { &figure.label };
        // The first thing compared with is usually the standard, so it stands back in grey.
        let colour = match index {
            0 => Colour::Nth(0),
            1 => Colour::Grey,
            _ => Colour::Nth(index as u16 - 1),
        };
        let along = self.along(index, key);
        let exact: Vec<[f64; 2]> = along.iter().filter_map(|(x, at)| Some([*x, at.value?])).collect();
        let (estimates, spread): (Vec<_>, Vec<_>) = along
            .iter()
            .filter_map(|(x, at)| at.estimate.map(|y| ([*x, y], [at.low.unwrap_or(y), at.high.unwrap_or(y)])))
            .unzip();
        let row = &self.question.grid[index];
        let is_level = row.len() > 1 && row.iter().all(|case| *case == row[0]);
        let new = |mark, origin, points| Series::new(name.clone(), mark, origin, colour, points);
        let mut series = Vec::new();
        if exact.len() < estimates.len() {
            series.push(new(Mark::Line, Origin::Simulated, estimates.clone()).spread(spread.clone()));
        }
        if !is_level {
            series.push(new(Mark::Points, Origin::Simulated, estimates).spread(spread));
        }
        series.push(new(if exact.len() > 1 { Mark::Line } else { Mark::Points }, Origin::Exact, exact));
        series.retain(|series| !series.points.is_empty());
        series
    }

    fn table(&self, plotted: &[(&str, &Figure)]) -> Table {
        let mut columns = vec![self.axis.title.clone()];
        let mut rows: Vec<Vec<Cell>> = self.xs.iter().map(|x| vec![Cell::Number(*x)]).collect();
        for (key, figure) in plotted {
            for (label, cases) in self.labels.iter().zip(&self.question.grid) {
                columns.push(match self.labels.len() {
                    1 => figure.label.clone(),
                    _ => Message::new("versus.name")
                        .message("text", figure.label.clone())
                        .message("series", label.clone()),
                });
                for (row, case) in rows.iter_mut().zip(cases) {
                    row.push(self.cases[*case].figures.get(key).into());
                }
            }
        }
        Table { rows, ..Table::new(Message::new("sweep.table"), columns).headline() }
    }
}
