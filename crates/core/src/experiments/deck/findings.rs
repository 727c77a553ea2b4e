//! The answer, the front, and what they say.

use super::distance::Distance;
use super::entry::{Entry, Measure};
use super::mix::{COPIES, Mix};
use super::recipe::{self, Recipe};
use super::search::{self, Placed, Search};
use super::{DECLARATION, Finder, charts, players};
use crate::Message;
use crate::experiments::old_maid;
use crate::fraction::ratio;
use crate::input::Source;
use crate::link::Link;
use crate::report::{Cell, Exact, Figure, Findings, Keyed, Onward, Table};
use crate::stats::Z_95;

pub fn findings(finder: &Finder, search: &Search) -> Findings {
    let standings = search.standings(finder);
    let answer = search::answer(&standings, finder.tolerance);
    let winner = answer.map(|(entry, _)| *entry);
    let mut findings = Findings { figures: figures(finder, answer), ..Findings::default() };
    if let Some((_, distance)) = answer.filter(|_| search.is_done()) {
        let is_in_doubt =
            |(_, distance): &Placed| (distance.shifted(-Z_95)..distance.shifted(Z_95)).contains(&finder.tolerance);
        if distance.value() > finder.tolerance {
            findings.notes.push(Message::new("deck.note.none").count("most", 2 * finder.most_pairs() as u64 + 1));
        }
        if standings.iter().filter(|(entry, _)| entry.is_confirmed()).any(is_in_doubt) {
            findings.notes.push(Message::new("deck.note.close"));
        }
    }
    if finder.figures_only {
        return findings;
    }

    let recipe = winner.map(|winner| Recipe::of(&winner.mix.deck()));
    findings.summary.extend(answer.map(|answer| verdict(finder, answer, search.is_done())));
    findings.summary.extend(recipe.as_ref().map(Recipe::sentence));
    let front = front(&standings);
    findings.charts = vec![
        charts::front(finder, &standings, &front, answer),
        charts::start_hands(finder, winner, search.standard()),
        charts::turns(finder, winner, search.standard()),
    ];
    findings.tables.insert("recipe", recipe::table(recipe.as_ref()));
    findings.tables.insert("answer", answer_table(winner, search.standard()));
    findings.tables.insert("front", decks_table(finder, "front", &front));
    let posts: Vec<&Placed> = standings.iter().filter(|(entry, _)| Mix::POSTS.contains(&entry.mix)).collect();
    findings.tables.insert("post", decks_table(finder, "post", &posts));
    findings.onward.extend(winner.map(|Entry { mix, .. }| Onward {
        label: Message::new("deck.onward").message("deck", name(*mix)),
        link: link_to_game(finder, *mix),
    }));
    findings
}

pub fn name(mix: Mix) -> Message {
    Message::verbatim(&mix.deck().to_string())
}

fn in_words(mix: Mix) -> Message {
    let sets = mix.deck().groups().iter().map(|group| recipe::sets_of(group.ranks, group.copies)).collect();
    Message::new("deck.in-words").message("name", name(mix)).list("sets", sets)
}

fn label(key: &str) -> Message {
    DECLARATION.message(&format!("figure.{key}"))
}

/// The decks that are nearer than every smaller one.
fn front<'a>(standings: &'a [Placed<'a>]) -> Vec<&'a Placed<'a>> {
    let mut front: Vec<&Placed> = Vec::new();
    for placed in standings {
        if front.last().is_none_or(|smaller| placed.1.value() < smaller.1.value()) {
            front.push(placed);
        }
    }
    front
}

fn verdict(finder: &Finder, (entry, distance): &Placed, is_done: bool) -> Message {
    let key = match (is_done, distance.value() <= finder.tolerance, finder.turns) {
        (false, ..) => "deck.summary.searching",
        (true, false, _) => "deck.summary.none",
        (true, true, None) => "deck.summary.found",
        (true, true, Some(_)) => "deck.summary.found-length",
    };
    Message::new(key)
        .message("deck", in_words(entry.mix))
        .count("cards", entry.mix.cards() as u64)
        .chance("distance", libm::round(distance.value() * 1000.0) / 1000.0)
}

fn figures(finder: &Finder, answer: Option<&Placed>) -> Keyed<Figure> {
    let winner = answer.map(|(entry, _)| *entry);
    let count = |label, count: Option<usize>| {
        Figure::number(label).exactly(count.map(|count| Exact::from(&ratio(count, 1u8))).as_ref())
    };
    let mut figures = Keyed::default();
    figures.insert("cards", count(label("cards"), winner.map(|winner| winner.mix.cards())).headline());
    figures.insert("distance", distance_figure(answer.map(|(_, distance)| distance)).headline());
    let is_one_count = finder.players.start() == finder.players.end();
    for (index, players) in finder.players.clone().enumerate() {
        let measure = winner.map(|winner| &winner.measures[index]);
        for (key, figure) in ["start-hand", "turns"].into_iter().zip(measure_figures(measure)) {
            if is_one_count {
                figures.insert(key, figure.headline());
            } else {
                let label = label("with-players").message("figure", label(key)).count("players", players as u64);
                figures.insert(&format!("{key}.{players}"), Figure { label, ..figure });
            }
        }
    }
    for (index, copies) in COPIES.into_iter().enumerate() {
        let ranks = winner.map(|winner| winner.mix.0[index]);
        figures.insert(&format!("ranks.{copies}"), count(label("ranks").count("copies", copies as u64), ranks));
    }
    figures
}

fn distance_figure(distance: Option<&Distance>) -> Figure {
    let figure = Figure::chance(label("distance"));
    match distance.map(Distance::estimate) {
        Some(estimate) if estimate.spread.is_some_and(|spread| spread.low == spread.high) => {
            figure.valued(Some(estimate.value))
        }
        estimate => figure.estimated(estimate),
    }
}

/// The start hand and the turns.
pub fn measure_figures(measure: Option<&Measure>) -> [Figure; 2] {
    [
        Figure::number(label("start-hand")).valued(measure.map(|measure| measure.start_hand)),
        Figure::number(label("turns")).estimated(measure.and_then(Measure::turns)),
    ]
}

fn answer_table(winner: Option<&Entry>, standard: Option<&Entry>) -> Table {
    let of_standard =
        |key| Message::new("versus.name").message("text", label(key)).message("series", name(Mix::STANDARD));
    let columns = vec![
        DECLARATION.label("players"),
        label("start-hand"),
        of_standard("start-hand"),
        label("turns"),
        of_standard("turns"),
    ];
    let mut table = Table::new(Message::new("deck.table.answer"), columns);
    for (winner, standard) in winner.zip(standard).into_iter().flat_map(|(a, b)| a.measures.iter().zip(&b.measures)) {
        let ([hand, turns], [usual_hand, usual_turns]) =
            (measure_figures(Some(winner)), measure_figures(Some(standard)));
        let figures = [hand, usual_hand, turns, usual_turns].map(|figure| Some(&figure).into());
        table.rows.push([Cell::Number(winner.players as f64)].into_iter().chain(figures).collect());
    }
    table
}

fn decks_table(finder: &Finder, key: &str, decks: &[&Placed]) -> Table {
    let columns = vec![
        Message::new("old-maid.param.deck"),
        Message::new("deck.axis.cards"),
        label("distance"),
        Message::new("param.link"),
    ];
    let mut table = Table::new(DECLARATION.message(&format!("table.{key}")), columns);
    for (Entry { mix, .. }, distance) in decks {
        let distance = Some(&distance_figure(Some(distance))).into();
        let link = Cell::Link(Onward { label: Message::new("old-maid.try"), link: link_to_game(finder, *mix) });
        table.rows.push(vec![Cell::Text(mix.deck().to_string()), Cell::Number(mix.cards() as f64), distance, link]);
    }
    table
}

/// Old Maid with this deck, beside the standard one.
fn link_to_game(finder: &Finder, mix: Mix) -> String {
    let mut link = Link::new(&old_maid::DECLARATION);
    let mut set = |name, text: &str| link.push(name, text, Source::Shared);
    set("players", &finder.players.start().to_string());
    set("deck", &mix.deck().to_string());
    if finder.players.start() < finder.players.end() {
        set("sweep", &format!("players:{}", players::write(&finder.players)));
        set("plot", "start-hand,turns");
    }
    if mix != Mix::STANDARD {
        set("versus", &format!("deck:{}", Mix::STANDARD.deck()));
    }
    link.write()
}
