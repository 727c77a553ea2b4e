//! The trade-off between cards and distance, and the answer beside the standard deck.

use super::entry::Entry;
use super::findings::name;
use super::mix::Mix;
use super::search::Placed;
use super::{DECLARATION, Finder};
use crate::Message;
use crate::report::{Axis, Chart, Colour, Guide, Mark, Origin, Plot, Series, Unit, Xy};
use crate::stats::Estimate;

const ANSWER: Colour = Colour::Nth(1);

fn add_point(series: &mut Series, x: usize, Estimate { value, spread }: Estimate) {
    series.points.push([x as f64, value]);
    series.spread.push(spread.map_or([value; 2], |spread| [spread.low, spread.high]));
}

pub fn front(finder: &Finder, standings: &[Placed], front: &[&Placed], answer: Option<&Placed>) -> Chart {
    let series = |key, mark, colour, decks: &[&Placed], labelled: bool| {
        let mut series = Series::new(Message::new(key), mark, Origin::Simulated, colour, Vec::new());
        for (entry, distance) in decks {
            add_point(&mut series, entry.mix.cards(), distance.estimate());
            series.labels.extend(labelled.then(|| name(entry.mix)));
        }
        series
    };
    let is_answer = |mix| answer.is_some_and(|(answer, _)| answer.mix == mix);
    let among = |mixes: &[Mix]| -> Vec<&Placed> {
        standings.iter().filter(|(entry, _)| mixes.contains(&entry.mix) && !is_answer(entry.mix)).collect()
    };
    let series = vec![
        series("deck.series.front", Mark::Line, Colour::Nth(0), front, false).spread(Vec::new()),
        series("deck.series.front", Mark::Points, Colour::Nth(0), front, false),
        series("deck.series.standard", Mark::Points, Colour::Grey, &among(&[Mix::STANDARD]), true),
        series("deck.series.post", Mark::Points, Colour::Nth(2), &among(&Mix::POSTS), true),
        series("deck.series.answer", Mark::Points, ANSWER, answer.as_slice(), true),
    ];
    let x = Axis::new(Message::new("deck.axis.cards"), Unit::Whole).including(&[0.0, Mix::STANDARD.cards() as f64]);
    let y = Axis::new(Message::new("deck.figure.distance"), Unit::Chance).including(&[0.0, 1.0]);
    let mut guides = vec![Guide::Y(finder.tolerance, DECLARATION.label("tolerance"))];
    guides.extend(answer.map(|(entry, _)| Guide::X(entry.mix.cards() as f64, Message::new("deck.series.answer"))));
    Chart::new(DECLARATION.name, "front", Plot::Xy(Xy { guides, ..Xy::new(x, y, series) }))
}

pub fn start_hands(finder: &Finder, winner: Option<&Entry>, standard: Option<&Entry>) -> Chart {
    let series = beside_standard(winner, standard, Origin::Exact, |series, entry| {
        let points = entry.measures.iter().enumerate().map(|(place, measure)| [place as f64, measure.start_hand]);
        series.points.extend(points);
    });
    by_players(finder, "start-hand", series, Vec::new())
}

pub fn turns(finder: &Finder, winner: Option<&Entry>, standard: Option<&Entry>) -> Chart {
    let series = beside_standard(winner, standard, Origin::Simulated, |series, entry| {
        for (place, turns) in entry.measures.iter().filter_map(|measure| measure.turns()).enumerate() {
            add_point(series, place, turns);
        }
    });
    let wanted = finder.turns.map(|turns| Guide::Y(turns, DECLARATION.label("turns")));
    by_players(finder, "turns", series, wanted.into_iter().collect())
}

fn beside_standard(
    winner: Option<&Entry>,
    standard: Option<&Entry>,
    origin: Origin,
    fill: fn(&mut Series, &Entry),
) -> Vec<Series> {
    let decks = [("deck.series.answer", ANSWER, winner), ("deck.series.standard", Colour::Grey, standard)];
    let bars = decks.map(|(key, colour, entry)| {
        let mut series = Series::new(Message::new(key), Mark::Bars, origin, colour, Vec::new());
        entry.into_iter().for_each(|entry| fill(&mut series, entry));
        series
    });
    bars.into()
}

fn by_players(finder: &Finder, figure: &str, series: Vec<Series>, guides: Vec<Guide>) -> Chart {
    let counts = finder.players.clone().map(|players| Message::verbatim(&players.to_string())).collect();
    let x = Axis::of_categories(DECLARATION.label("players"), counts);
    let y = Axis::new(DECLARATION.message(&format!("figure.{figure}")), Unit::Number).including(&[0.0]);
    Chart::new(DECLARATION.name, figure, Plot::Xy(Xy { guides, ..Xy::new(x, y, series) }))
}
