//! The reach curves, the two laws, and a trip night by night.

use super::game::Game;
use super::job::{Record, Tally};
use super::laws::{Marks, Outlook};
use super::policy::{Goal, Plan};
use super::{NAME, map};
use crate::Message;
use crate::report::{Axis, Chart, Guide, Mark, Origin, Plot, Series, Unit, Xy};
use crate::stats::Estimate;

pub fn all(game: &Game, marks: &Marks, tally: &Tally) -> Vec<Chart> {
    let outlooks = tally.outlooks.as_ref().and_then(Option::as_deref);
    let mut charts = Vec::new();
    if game.days > 1 {
        charts.extend([Goal::EveryNight, Goal::Beds].map(|goal| nights(game, tally, goal)));
    }
    charts.extend([reach(game, marks, tally, outlooks), laws(game, marks, tally, outlooks)]);
    if !matches!(tally.outlooks, Some(None)) {
        charts.push(map::chart(game, outlooks));
    }
    charts
}

fn reach(game: &Game, marks: &Marks, tally: &Tally, outlooks: Option<&[Outlook; 2]>) -> Chart {
    let mut series = Vec::new();
    for plan in Plan::FIXED {
        let record = tally.record(Goal::Reach, plan);
        let counts = &record.sample.between_marks;
        // Where marks are bins, the first also counts what lies below it.
        let from_each_mark = (usize::from(!marks.are_all)..counts.len())
            .map(|index| (game.yen(marks.sums[index]), counts[index..].iter().sum()));
        let curve = outlooks.map_or(Vec::new(), |outlooks| outlooks[plan as usize].curve.clone());
        series.extend([exact(plan, Mark::Steps, curve), simulated(record, Mark::Points, from_each_mark.collect())]);
    }
    let (target, last_mark) = (game.yen(game.target), game.yen(marks.sums[marks.sums.len() - 1]));
    // A target far out of reach would squeeze the curves into a corner.
    let shows_target = game.target / 2 <= game.savings + game.top_gain();
    let best = tally.record(Goal::Reach, Plan::Best);
    if shows_target && game.stakes() > 1 && !best.is_unknowable() {
        let chance = best.theory.iter().filter_map(|theory| Some([target, theory.exact.as_ref()?.value]));
        series.push(exact(Plan::Best, Mark::Points, chance.collect()));
    }
    let x = Axis::new(Message::new("money.axis.target"), Unit::Number);
    let x = x.including(&[game.yen(marks.sums[0]), last_mark, if shows_target { target } else { last_mark }]);
    let mut xy = Xy::new(x, chance_axis(Message::new("money.axis.reach"), &[0.0, 1.0]), series);
    xy.guides.extend(shows_target.then(|| Guide::X(target, Message::new("money.guide.target"))));
    Chart::new(NAME, "reach", Plot::Xy(xy))
}

fn laws(game: &Game, marks: &Marks, tally: &Tally, outlooks: Option<&[Outlook; 2]>) -> Chart {
    let mut series = Vec::new();
    for plan in Plan::FIXED {
        let record = tally.record(Goal::Reach, plan);
        let chances = outlooks.map_or(&[][..], |outlooks| &outlooks[plan as usize].between_marks);
        series.push(simulated(record, Mark::Bars, numbered(0, &record.sample.between_marks)));
        series.push(exact(plan, Mark::Points, numbered(0, chances).into_iter().map(Into::into).collect()));
    }
    let name = Message::new(if marks.are_all { "money.sum" } else { "money.sum.from" });
    let sums = marks.sums.iter().map(|sum| name.clone().with("yen", game.shown(*sum))).collect();
    let x = Axis::of_categories(Message::new("money.axis.evening"), sums);
    Chart::new(NAME, "laws", Plot::Xy(Xy::new(x, chance_axis(Message::new("money.axis.chance"), &[0.0]), series)))
}

fn nights(game: &Game, tally: &Tally, goal: Goal) -> Chart {
    let mut series = Vec::new();
    for record in Plan::ALL.map(|plan| tally.record(goal, plan)).into_iter().filter(|record| !record.is_unknowable()) {
        let chances = record.theory.as_ref().map_or(&[][..], |theory| &theory.nights);
        series.push(exact(record.venture.plan, Mark::Line, numbered(1, chances).into_iter().map(Into::into).collect()));
        series.push(simulated(record, Mark::Points, numbered(1, &record.sample.nights)));
    }
    let x = Axis::new(Message::new("money.axis.night"), Unit::Whole).including(&[1.0, game.days as f64]);
    let y = chance_axis(Message::new("money.axis.chance"), &[0.0, 1.0]);
    Chart::new(NAME, goal.key(), Plot::Xy(Xy::new(x, y, series)))
}

fn numbered<T: Copy>(first: u32, values: &[T]) -> Vec<(f64, T)> {
    (first..).map(f64::from).zip(values.iter().copied()).collect()
}

fn chance_axis(title: Message, include: &[f64]) -> Axis {
    Axis::new(title, Unit::Chance).including(include)
}

fn exact(plan: Plan, mark: Mark, points: Vec<[f64; 2]>) -> Series {
    Series::new(plan.label(), mark, Origin::Exact, plan.colour(), points)
}

/// The share of a venture's trials that each count of `hits` makes, with its interval.
fn simulated(Record { venture, sample, .. }: &Record, mark: Mark, hits: Vec<(f64, u64)>) -> Series {
    let point = |(x, hits)| {
        let Estimate { value, spread } = Estimate::of_chance(hits, sample.moments.count())?;
        spread.map(|spread| ([x, value], [spread.low, spread.high]))
    };
    let (points, spread) = hits.into_iter().filter_map(point).unzip();
    Series::new(venture.plan.label(), mark, Origin::Simulated, venture.plan.colour(), points).spread(spread)
}
