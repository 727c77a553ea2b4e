//! The dice that were found, how they fare, and whether better ones can exist.

use super::brief::Wins;
use super::counter::{Answer, Counter};
use super::search::Search;
use super::spelt;
use crate::dice::play::win_key;
use crate::dice::{DiceSet, MOST_DICE, letter};
use crate::fraction::ratio;
use crate::report::{
    Axis, Cell, Chart, Colour, Edge, Exact, Findings, Graph, Mark, Onward, Origin, Plot, Series, Table, Unit, Xy,
};
use crate::{Figure, Message};

pub fn of_cycle(search: &Search) -> Findings {
    let chance = |wins: Wins| Exact::from(&ratio(wins, search.brief.face_pairs()));
    let (weakest, ceiling) = (chance(search.bounds.found), chance(search.bounds.ceiling));
    let lines = search.best.as_ref().map(|(_, dice)| dice.iter().map(spelt).collect::<Vec<_>>());
    let set = lines.as_ref().map(|lines| DiceSet::read(&lines.join("\n")));
    let mut findings = Findings::default();
    let figure = Figure::chance(Message::new("design.figure.weakest")).headline();
    findings.figures.insert("weakest", figure.exactly(set.as_ref().map(|_| &weakest)));
    let figure = Figure::chance(Message::new("design.figure.ceiling")).headline();
    findings.figures.insert("ceiling", figure.exactly((search.bounds.ceiling > 0).then_some(&ceiling)));
    let status = match (set.is_some(), search.is_proved(), search.is_over()) {
        (true, true, _) => Message::new("design.proved"),
        (true, false, true) => Message::new("design.best-found").chance("ceiling", ceiling.value),
        (false, true, _) => Message::new("design.impossible"),
        (false, false, true) => Message::new("design.none-found"),
        (_, false, false) => Message::new("design.searching"),
    };
    let mut table =
        Table::with_keys("design", "cycle", &["die", "faces", "total", "wins", "draws", "loses"]).headline();
    let dice = 0..search.brief.dice;
    let mut graph =
        Graph { nodes: dice.map(|die| Message::verbatim(&letter(die).to_string())).collect(), edges: Vec::new() };
    if let Some((set, lines)) = set.as_ref().zip(lines) {
        findings
            .summary
            .push(Message::new("design.cycle").text("fraction", &weakest.text).chance("chance", weakest.value));
        for (die, line) in lines.iter().enumerate() {
            let next = (die + 1) % set.count();
            let odds = set.odds(die, next, 1);
            let odds = [&odds.win, &odds.draw, &odds.loss].map(Exact::from);
            let label = Message::new("dice.figure.win").message("a", set.label(die)).message("b", set.label(next));
            findings.figures.insert(&win_key(die, next), Figure::chance(label).exactly(Some(&odds[0])));
            graph.edges.push(Edge { from: die, to: next, chance: odds[0].value, marked: true, pick: Vec::new() });
            let total = Cell::Number(set.float(set.dice()[die].parts[0].iter().sum()));
            let about = [Cell::Message(set.label(die)), Cell::Text(line.replace(',', ", ")), total];
            table.rows.push(about.into_iter().chain(odds.iter().map(cell)).collect());
        }
        findings.onward.extend(onward(set, "design.onward.duel", &[]));
        if search.brief.reversing {
            findings.onward.extend(onward(set, "design.onward.twice", &[("rolls", "2")]));
        }
    }
    findings.summary.push(status);
    findings.tables.insert("dice", table);
    findings.charts = vec![faces_chart(set.as_ref()), Chart::new("design", "cycle", Plot::Graph(graph))];
    findings
}

pub fn of_counter(counter: &Counter, answer: Option<&Answer>) -> Findings {
    let rivals = &counter.rivals;
    let mut findings = Findings::default();
    let edge = Figure::number(Message::new("design.figure.edge")).headline();
    findings.figures.insert("edge", edge.exactly(answer.map(|answer| &answer.edge)));
    let mut table = Table::with_keys("design", "counter", &["rival", "wins", "draws", "loses"]).headline();
    let odds = answer.map_or(&[][..], |answer| &answer.odds);
    for rival in 0..rivals.count() {
        let win = Figure::chance(Message::new("design.figure.win").message("die", rivals.label(rival)));
        let win = win.exactly(odds.get(rival).map(|[win, ..]| win));
        findings.figures.insert(&format!("win.{}", letter(rival)), if rival < 3 { win.headline() } else { win });
        let row =
            |odds: &[Exact; 3]| [Cell::Message(rivals.label(rival))].into_iter().chain(odds.iter().map(cell)).collect();
        table.rows.extend(odds.get(rival).map(row));
    }
    let bars = |name, part: usize, colour| {
        let points = (0..).zip(odds).map(|(rival, odds)| [f64::from(rival), odds[part].value]).collect();
        Series::new(Message::new(name), Mark::Bars, Origin::Exact, Colour::Nth(colour), points)
    };
    let xy = Xy::new(
        Axis::of_categories(Message::new("design.column.rival"), rivals.labels()),
        Axis::new(Message::new("duel.axis.chance"), Unit::Chance).including(&[0.0]),
        vec![bars("design.column.wins", 0, 0), bars("design.column.loses", 2, 1)],
    );
    findings.charts.push(Chart::new("design", "rivals", Plot::Xy(xy)));
    if let Some(answer) = answer {
        let faces = spelt(&answer.faces).replace(',', ", ");
        let key = if answer.edge.value > 0.0 { "design.counter" } else { "design.counter-short" };
        findings.summary.push(Message::new(key).text("faces", &faces));
        findings.summary.push(Message::new(if answer.is_proved { "design.proved" } else { "design.counter-found" }));
        let rows = vec![vec![Cell::Text(faces)]];
        findings.tables.insert("die", Table { rows, ..Table::with_keys("design", "die", &["faces"]) });
        if let Some(set) = (rivals.count() < MOST_DICE).then(|| DiceSet::parse(&counter.with(answer), 2).ok()).flatten()
        {
            let pair = format!("{},A", letter(rivals.count()));
            findings.onward.extend(onward(&set, "design.onward.duel", &[("pair", &pair)]));
        }
    }
    findings.tables.insert("rivals", table);
    findings
}

fn cell(chance: &Exact) -> Cell {
    Some(&Figure::chance(Origin::Exact.label()).exactly(Some(chance))).into()
}

fn onward(set: &DiceSet, key: &str, settings: &[(&str, &str)]) -> Option<Onward> {
    set.link("duel", settings).map(|link| Onward { label: Message::new(key), link })
}

/// Each die's faces from its lowest to its highest, so that one sees where it gets past the next.
fn faces_chart(set: Option<&DiceSet>) -> Chart {
    let mut series = Vec::new();
    for (set, die) in set.into_iter().flat_map(|set| (0..set.count()).map(move |die| (set, die))) {
        let faces = &set.dice()[die].parts[0];
        let points: Vec<_> = (1..).zip(faces).map(|(place, face)| [f64::from(place), set.float(*face)]).collect();
        for mark in [Mark::Line, Mark::Points] {
            series.push(Series::new(set.label(die), mark, Origin::Exact, Colour::Nth(die as u16), points.clone()));
        }
    }
    let x = Axis::new(Message::new("design.axis.face"), Unit::Whole);
    let y = Axis::new(Message::new("design.axis.pips"), Unit::Whole).including(&[0.0]);
    Chart::new("design", "faces", Plot::Xy(Xy::new(x, y, series)))
}
