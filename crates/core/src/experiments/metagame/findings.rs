//! The figures, tables and links of a report.

use super::estimates::{self, Window};
use super::limit::{FixedPoint, Limit};
use super::work::Tally;
use super::{DECLARATION, Metagame, Strategy, charts, verdict};
use crate::dice::letter;
use crate::experiment::Declaration;
use crate::input::Source;
use crate::link::Link;
use crate::report::{Cell, Figure, Findings, Keyed, Onward, Table};
use crate::stats::Estimate;
use crate::{Message, Values};

const HEADLINE_DICE: usize = 4;

pub fn of(metagame: &Metagame, tally: &Tally) -> Findings {
    let window = Window::of(tally);
    let mut findings = Findings { figures: figures(metagame, tally, &window), ..Findings::default() };
    findings.notes = verdict::notes(metagame, tally);
    if metagame.figures_only {
        return findings;
    }
    findings.summary = verdict::summary(metagame, tally);
    findings.charts = charts::all(metagame, tally, &findings.figures, &window);
    findings.tables.insert("dice", dice_table(metagame, &findings.figures));
    if let Some(theory) = tally.theory.as_ref().filter(|theory| theory.limit.points.len() > 1) {
        findings.tables.insert("fixed-points", fixed_point_table(metagame, &theory.limit));
    }
    findings.tables.insert("strategies", strategy_table(metagame, &tally.rivals));
    findings.onward.extend(crate::registry::named("duel").map(|duel| Onward {
        label: Message::new("metagame.onward.duel"),
        link: link(duel, &metagame.values, &["seed", "die", "rolls"]).write(),
    }));
    findings
}

fn figures(metagame: &Metagame, tally: &Tally, window: &Window) -> Keyed<Figure> {
    let theory = tally.theory.as_ref();
    let point = theory.and_then(|theory| theory.limit.point());
    let ranges = tally.nash.as_ref().and_then(Option::as_ref);
    let bare = |value: Option<f64>| value.map(|value| Estimate { value, spread: None });
    // What is solved from sampled odds is no more than an estimate.
    let solved =
        |figure: Figure, value| if metagame.is_exact { figure.valued(value) } else { figure.estimated(bare(value)) };
    let mut figures = Keyed::default();
    let labels = metagame.set.labels();
    let mut for_each_die = |name: &str, suffix: &str, figure: &dyn Fn(Message, usize) -> Figure| {
        for (die, label) in labels.iter().enumerate() {
            let label = DECLARATION.message(&format!("figure.{name}{suffix}")).message("die", label.clone());
            figures.insert(&format!("{name}.{}{suffix}", letter(die)), figure(label, die));
        }
    };
    for_each_die("usage", "", &|label, die| {
        let figure = Figure::chance(label).estimated(estimates::usage(metagame, tally, die));
        if die < HEADLINE_DICE { figure.headline() } else { figure }
    });
    for_each_die("usage", ".limit", &|label, die| solved(Figure::chance(label), point.map(|point| point.usage[die])));
    for_each_die("edge", "", &|label, die| solved(Figure::number(label), point.map(|point| point.edges[die])));
    for (end, suffix) in [".low", ".high"].into_iter().enumerate() {
        for_each_die("nash", suffix, &|label, die| {
            Figure::chance(label).exactly(ranges.map(|ranges| &ranges[die][end]))
        });
    }
    for_each_die("spread", "", &|label, die| Figure::chance(label).estimated(bare(window.spread(die))));
    let noise = theory.and_then(|theory| theory.noise.as_ref());
    for_each_die("spread", ".linear", &|label, die| {
        solved(Figure::chance(label), noise.map(|noise| noise.spreads[die]))
    });
    let number = |key: &str, value| solved(Figure::number(DECLARATION.message(&format!("figure.{key}"))), value);
    figures.insert("stability", number("stability", point.and_then(FixedPoint::radius)).headline());
    figures.insert("gain", number("gain", point.map(|point| point.best_reply().1)).headline());
    figures.insert("period", number("period", point.and_then(FixedPoint::period)));
    figures.insert("fixed-points", number("fixed-points", theory.map(|theory| theory.limit.points.len() as f64)));
    let in_band = bare(theory.and_then(|theory| window.share_in_band(theory)));
    figures.insert("in-band", Figure::chance(Message::new("metagame.figure.in-band")).estimated(in_band));
    figures
}

fn columns(names: &[&str]) -> Vec<Message> {
    names.iter().map(|name| DECLARATION.message(&format!("column.{name}"))).collect()
}

fn dice_table(metagame: &Metagame, figures: &Keyed<Figure>) -> Table {
    const KEYS: [(&str, &str); 5] =
        [("usage", ""), ("usage", ".limit"), ("edge", ""), ("nash", ".low"), ("nash", ".high")];
    let columns = columns(&["die", "simulated", "limit", "edge", "nash-low", "nash-high"]);
    let mut table = Table::new(Message::new("metagame.table.dice"), columns).headline();
    for (die, label) in metagame.set.labels().into_iter().enumerate() {
        let cells = KEYS.map(|(name, suffix)| figures.get(&format!("{name}.{}{suffix}", letter(die))).into());
        table.rows.push([Cell::Message(label)].into_iter().chain(cells).collect());
    }
    table
}

/// A table with a row for each fixed point: its name, then [`point_cells`].
fn point_table(metagame: &Metagame, title: Message, first: &str) -> Table {
    let columns = [columns(&[first, "verdict", "stability", "best-reply", "gain"]), metagame.set.labels()].concat();
    Table::new(title, columns)
}

fn point_cells(metagame: &Metagame, name: Cell, verdict: Message, point: Option<&FixedPoint>) -> Vec<Cell> {
    let mut cells = vec![name, Cell::Message(verdict)];
    if let Some(point) = point {
        let (die, gain) = point.best_reply();
        let reply = if gain > 0.0 { Cell::Message(metagame.set.label(die)) } else { Cell::Empty };
        cells.extend([point.radius().map_or(Cell::Empty, Cell::Number), reply, Cell::Number(gain)]);
        cells.extend(point.usage.iter().copied().map(Cell::Chance));
    }
    cells.resize(5 + metagame.set.count(), Cell::Empty);
    cells
}

fn fixed_point_table(metagame: &Metagame, limit: &Limit) -> Table {
    let mut table = point_table(metagame, Message::new("metagame.table.fixed-points"), "point").headline();
    for (index, point) in limit.points.iter().enumerate() {
        table.rows.push(point_cells(metagame, Cell::Number(index as f64 + 1.0), verdict::of_point(point), Some(point)));
    }
    table
}

fn strategy_table(metagame: &Metagame, rivals: &[Limit]) -> Table {
    let mut table = point_table(metagame, Message::new("metagame.table.strategies"), "strategy");
    for (strategy, limit) in Strategy::ALL.into_iter().zip(rivals) {
        table.rows.push(point_cells(
            metagame,
            Cell::Message(strategy.label()),
            verdict::of_limit(limit),
            limit.point(),
        ));
    }
    table
}

fn link(experiment: &'static Declaration, values: &Values, names: &[&str]) -> Link {
    let mut link = Link::new(experiment);
    for name in names {
        values.text(name).lines().for_each(|line| link.push(name, line, Source::Shared));
    }
    link
}
