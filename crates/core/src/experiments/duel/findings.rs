//! The figures, the verdict and the tables.

use super::close_up::CloseUp;
use super::pair::Pair;
use super::standings::{Standings, links};
use super::{Duel, Tally, charts, library};
use crate::dice::play::{best_answer_by, win_key};
use crate::dice::{Ties, letter};
use crate::report::{Cell, Exact, Findings, Onward, Table};
use crate::stats::Estimate;
use crate::{Figure, Message};

const MOST_HEADLINES: usize = 6;

pub fn of(duel: &Duel, tally: &Tally) -> Findings {
    let standings = Standings::new(duel, tally);
    let mut findings = Findings::default();
    add_figures(&mut findings, duel, &standings);
    add_notes(&mut findings.notes, duel, tally);
    if duel.figures_only {
        return findings;
    }
    if standings.covers_every_pair() {
        findings.summary.extend((standings.count > 2).then(|| verdict(duel, &standings)));
        findings.summary.extend(about_the_picked_pair(duel, &standings));
    }
    findings.charts = charts::all(duel, tally, &standings);
    findings.tables.insert("answers", answers(duel, &standings));
    findings.tables.insert("cycle", cycle(duel, &standings));
    findings.tables.insert("rolls", by_rolls(duel, tally.close_up.as_ref()));
    findings.onward.clone_from(duel.onward.get_or_init(|| onward(duel)));
    findings
}

fn onward(duel: &Duel) -> Vec<Onward> {
    let rolls = duel.rolls.to_string();
    let link = |(experiment, setting)| {
        let label = Message::new(&format!("duel.onward.{experiment}"));
        duel.set.link(experiment, &[setting]).map(|link| Onward { label, link })
    };
    [("metagame", ("rolls", rolls.as_str())), ("design", ("goal", "counter"))].into_iter().filter_map(link).collect()
}

/// A message with the blanks `{a}` and `{b}`.
pub fn about(message: Message, duel: &Duel, pair: Pair) -> Message {
    message.message("a", duel.set.label(pair.0)).message("b", duel.set.label(pair.1))
}

fn win_figure(duel: &Duel, standings: &Standings, pair: Pair) -> Figure {
    let figure = Figure::chance(about(Message::new("dice.figure.win"), duel, pair));
    figure.exactly(standings.exact_win(pair)).estimated(standings.estimated_win(pair))
}

fn add_figures(findings: &mut Findings, duel: &Duel, standings: &Standings) {
    let dice: Vec<usize> = (0..standings.count).collect();
    for pair in links(&dice).take(MOST_HEADLINES) {
        findings.figures.insert(&win_key(pair.0, pair.1), win_figure(duel, standings, pair).headline());
    }
    for pair in duel.pairs.iter().flat_map(|pair| [*pair, pair.reversed()]) {
        if pair.0 >= MOST_HEADLINES || pair.1 != (pair.0 + 1) % standings.count {
            findings.figures.insert(&win_key(pair.0, pair.1), win_figure(duel, standings, pair));
        }
        let results = standings.results(pair);
        let draw = Figure::chance(about(Message::new("duel.figure.draw"), duel, pair))
            .exactly(standings.exact_draw(pair))
            .estimated(Estimate::of_chance(results.draws, results.duels()));
        let is_headline = standings.count == 2 && pair.0 == 0 && duel.ties == Ties::Draw;
        let key = format!("draw.{}.{}", letter(pair.0), letter(pair.1));
        findings.figures.insert(&key, if is_headline { draw.headline() } else { draw });
    }
}

fn add_notes(notes: &mut Vec<Message>, duel: &Duel, tally: &Tally) {
    notes.extend(library::famous(&duel.set.text()).map(|name| Message::new(&format!("duel.credit.{name}"))));
    if !duel.is_solvable() {
        notes.push(Message::new("duel.note.out-of-reach"));
    }
    let dice = duel.set.dice();
    if duel.ties == Ties::Reroll {
        let stuck = duel.pairs.iter().find(|pair| dice[pair.0].always_ties(&dice[pair.1]));
        notes.extend(stuck.map(|pair| about(Message::new("duel.note.always-tied"), duel, *pair)));
    }
    if duel.picked() != duel.asked {
        notes.push(Message::new("duel.note.no-such-pair").text("pair", &duel.asked.write()));
    }
    if let Some(close_up) = tally.close_up.as_ref().filter(|close_up| close_up.laws[0].is_empty()) {
        notes.push(Message::new("duel.note.fewer-rolls").count("rolls", close_up.by_rolls.len() as u64));
    }
}

fn verdict(duel: &Duel, standings: &Standings) -> Message {
    let unbeaten: Vec<usize> = (0..standings.count).filter(|die| standings.is_unbeaten(*die)).collect();
    let names = unbeaten.iter().map(|die| duel.set.label(*die)).collect();
    match (standings.cycle(), &unbeaten[..]) {
        (Some(cycle), _) => {
            let beats = links(&cycle).map(|pair| about(Message::new("duel.beats"), duel, pair)).collect();
            let key = if unbeaten.is_empty() { "duel.verdict.cycle" } else { "duel.verdict.cycle-below" };
            Message::new(key).list("cycle", beats).list("dice", names)
        }
        (None, [best]) if standings.beaten_by(*best).count() == standings.count - 1 => {
            Message::new("duel.verdict.champion").list("dice", names)
        }
        (None, _) if !standings.is_exact() => Message::new("duel.verdict.unclear"),
        (None, all) if all.len() == standings.count => Message::new("duel.verdict.level"),
        (None, _) => Message::new("duel.verdict.unbeaten").list("dice", names),
    }
}

fn about_the_picked_pair(duel: &Duel, standings: &Standings) -> Option<Message> {
    let picked = duel.picked();
    let pair = if standings.beats(picked.reversed()) { picked.reversed() } else { picked };
    let sentence = match (standings.beats(pair), standings.is_exact()) {
        (true, _) => Message::new("duel.pair.beats"),
        (false, true) => Message::new("duel.pair.level"),
        (false, false) => Message::new("duel.pair.close"),
    };
    Some(
        about(sentence, duel, pair).chance("win", standings.win(pair)?).chance("loss", standings.win(pair.reversed())?),
    )
}

fn pair_row(duel: &Duel, standings: &Standings, pair: Pair, winner: Pair) -> Vec<Cell> {
    let names = [pair.0, pair.1].map(|die| Cell::Message(duel.set.label(die)));
    let chances = [winner, winner.reversed()].map(|pair| Some(&win_figure(duel, standings, pair)).into());
    names.into_iter().chain(chances).collect()
}

fn answers(duel: &Duel, standings: &Standings) -> Table {
    let row = |pick| {
        let answer = best_answer_by(standings.count, pick, &|a, b| standings.win(Pair(a, b)))?;
        Some(pair_row(duel, standings, Pair(pick, answer), Pair(answer, pick)))
    };
    let rows = (0..standings.count).filter_map(row).collect();
    Table { rows, ..Table::with_keys("duel", "answers", &["pick", "answer", "wins", "loses"]) }
}

fn cycle(duel: &Duel, standings: &Standings) -> Table {
    let rows =
        links(&standings.cycle().unwrap_or_default()).map(|pair| pair_row(duel, standings, pair, pair)).collect();
    Table { rows, ..Table::with_keys("duel", "cycle", &["die", "beaten", "wins", "loses"]) }
}

fn by_rolls(duel: &Duel, close_up: Option<&CloseUp>) -> Table {
    let pair = duel.picked();
    let mut table = Table::with_keys("duel", "rolls", &["rolls", "wins", "draws", "loses", "ahead"]);
    table.title = about(table.title, duel, pair);
    let Some(close_up) = close_up else { return table };
    let reversals = close_up.reversals();
    let exactly = |exact: &Exact| Some(&Figure::chance(Message::new("origin.exact")).exactly(Some(exact))).into();
    for (rolls, odds) in (1..).zip(&close_up.by_rolls) {
        let ahead = duel.set.label(if odds.lead > 0 { pair.0 } else { pair.1 });
        let ahead = match odds.lead {
            0 => Cell::Empty,
            _ if reversals.contains(&rolls) => Cell::Message(Message::new("duel.goes-ahead").message("die", ahead)),
            _ => Cell::Message(ahead),
        };
        let [win, draw, loss] = [&odds.win, &odds.draw, &odds.loss].map(exactly);
        table.rows.push(vec![Cell::Number(rolls as f64), win, draw, loss, ahead]);
    }
    table
}
