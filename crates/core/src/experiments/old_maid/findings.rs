//! The figures, the comparison of rules, and what they say.

use super::rules::{Rules, Seat, Variant};
use super::{Budget, DECLARATION, Known, OldMaid, Tally, charts, replay};
use crate::Message;
use crate::experiments::deck as deck_finder;
use crate::fraction::ratio;
use crate::input::Source;
use crate::link::Link;
use crate::param::Role;
use crate::report::{Cell, Exact, Figure, Findings, Keyed, Onward, Table};
use crate::stats::Estimate;

const COMPARED: [&str; 4] = ["turns", "joker-loses", "loses.even", "loses.odd"];

pub fn findings(question: &OldMaid, tally: &Tally) -> Findings {
    let rules = &question.rules;
    let known = &tally.variants[rules.variant.index()];
    let mut findings = Findings { figures: figures(rules, tally, known), ..Findings::default() };
    if rules.players > rules.deck.cards() {
        findings.notes.push(Message::new("old-maid.note.empty-hands"));
    }
    if !question.is_solved() {
        let is_in_reach = Budget::needed(question.chain_steps).is_some();
        let key = if is_in_reach { "old-maid.note.deep" } else { "old-maid.note.out-of-reach" };
        findings.notes.push(Message::new(key));
    }
    if question.values.figures_only {
        return findings;
    }
    let variants = tally.variants.each_ref().map(|known| figures(rules, tally, known));
    findings.summary = summary(&findings.figures);
    findings.charts = vec![
        charts::lengths(known, &findings.figures),
        charts::seats(rules, &findings.figures),
        charts::sorting(&findings.figures),
        charts::variants(&variants),
        charts::parity(&variants),
    ];
    findings.tables.insert("variants", variants_table(question, &variants));
    replay::add_tables(&mut findings, rules, question.values.count("game"), tally.replay.as_ref());
    findings.onward = onward(question);
    findings
}

fn label(key: &str) -> Message {
    DECLARATION.message(&format!("figure.{key}"))
}

fn figures(rules: &Rules, tally: &Tally, Known { games, solution }: &Known) -> Keyed<Figure> {
    let (solution, start_hand) = (solution.as_ref(), tally.start_hand.as_ref());
    let dealt = Exact::from(&ratio(rules.deck.cards(), rules.players));
    let kept = games.kept.mean().map(|kept| kept.divided_by(rules.players as f64));
    let discarded = kept.map(|kept| {
        let stderr = kept.spread.map_or(0.0, |spread| spread.stderr);
        Estimate::with_stderr(dealt.value - kept.value, stderr, games.count()).within(0.0, dealt.value)
    });

    let mut figures = Keyed::default();
    let mut number = |key, exact: Option<&Exact>, value, estimate: Option<Estimate>, headline| {
        figures.insert(
            key,
            Figure { headline, ..Figure::number(label(key)).exactly(exact).valued(value).estimated(estimate) },
        );
    };
    number("turns", None, solution.map(|solution| solution.turns), games.turns.mean(), true);
    number("start-hand", start_hand.map(|hand| &hand.kept), None, kept, true);
    number("discarded", start_hand.map(|hand| &hand.discarded), None, discarded, false);
    number("dealt", Some(&dealt), None, None, false);
    number("cards", Some(&Exact::from(&ratio(rules.deck.cards(), 1u8))), None, None, false);

    let joker = Figure::chance(label("joker-loses")).valued(solution.map(|solution| solution.joker_loses.min(1.0)));
    figures.insert("joker-loses", joker.estimated(Estimate::of_chance(games.joker_losses, games.count())).headline());

    // Only one player loses, so the chance for each of some seats is that for any of them, shared out.
    let loses = |label, seats: &[Seat]| {
        let losses = seats.iter().filter_map(|seat| games.losses.get(*seat)).sum();
        let chance = solution.map(|solution| seats.iter().map(|seat| solution.loses[*seat]).sum::<f64>().min(1.0));
        let among = seats.len() as f64;
        let estimate = Estimate::of_chance(losses, games.count()).map(|any| any.divided_by(among));
        Figure::chance(label).valued(chance.map(|any| any / among)).estimated(estimate)
    };
    for (key, even) in [("loses.even", true), ("loses.odd", false)] {
        let seats: Vec<Seat> = (0..rules.players).filter(|seat| rules.starts_even(*seat) == even).collect();
        if !seats.is_empty() {
            figures.insert(key, loses(label(key), &seats));
        }
    }
    for seat in 0..rules.players {
        figures.insert(&format!("loses.{}", seat + 1), loses(label("loses").count("seat", seat as u64 + 1), &[seat]));
    }
    figures
}

fn summary(figures: &Keyed<Figure>) -> Vec<Message> {
    let rounded = |key, scale: f64| Some(libm::round(figures.get(key)?.best()? * scale) / scale);
    let game = || {
        let sentence = Message::new("old-maid.summary").number("turns", rounded("turns", 10.0)?);
        Some(sentence.number("dealt", rounded("dealt", 100.0)?).number("discarded", rounded("discarded", 100.0)?))
    };
    let parity = || {
        let sentence = Message::new("old-maid.summary.parity").chance("even", rounded("loses.even", 1000.0)?);
        Some(sentence.chance("odd", rounded("loses.odd", 1000.0)?))
    };
    [game(), parity()].into_iter().flatten().collect()
}

fn variants_table(question: &OldMaid, variants: &[Keyed<Figure>]) -> Table {
    let compared: Vec<&str> = COMPARED.into_iter().filter(|key| variants[0].get(key).is_some()).collect();
    let mut columns = vec![Message::new("old-maid.column.rules")];
    columns.extend(compared.iter().map(|key| label(key)));
    columns.push(Message::new("param.link"));
    let title = Message::new("old-maid.table.variants").count("games", question.variant_games());
    let mut table = Table::new(title, columns);
    for (variant, figures) in Variant::ALL.into_iter().zip(variants) {
        let link = link(question, &[("first", variant.first.name()), ("direction", variant.direction.name())]);
        let mut row = vec![Cell::Message(charts::variant_name(variant))];
        row.extend(compared.iter().map(|key| Cell::from(figures.get(key))));
        row.push(Cell::Link(Onward { label: Message::new("old-maid.try"), link }));
        table.rows.push(row);
    }
    table
}

fn onward(question: &OldMaid) -> Vec<Onward> {
    let mut onward = Vec::new();
    if Budget::needed(question.chain_steps) == Some(Budget::Deep) && !question.is_solved() {
        onward.push(Onward { label: Message::new("old-maid.onward.deep"), link: link(question, &[("solve", "deep")]) });
    }
    let mut finder = Link::new(&deck_finder::DECLARATION);
    finder.push("players", question.values.text("players"), Source::Shared);
    let label = Message::new("old-maid.onward.deck").count("players", question.rules.players as u64);
    onward.push(Onward { label, link: finder.write() });
    onward
}

/// This question with some parameters changed.
fn link(question: &OldMaid, changes: &[(&str, &str)]) -> String {
    let mut link = Link::new(&DECLARATION);
    for param in DECLARATION.all_params().into_iter().filter(|param| param.role != Role::View) {
        let changed = changes.iter().find(|(name, _)| *name == param.name);
        link.push(&param.name, changed.map_or(question.values.text(&param.name), |(_, text)| text), Source::Shared);
    }
    link.write()
}
