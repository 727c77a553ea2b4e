//! The sentences of a sweep. They claim a difference only beyond the intervals.

use std::cmp::Ordering;

use super::difference::{order, shown};
use crate::Message;
use crate::report::Figure;

/// Where a point lies along the sweep, and the figure there, which has a value or an estimate.
pub type Point<'a> = (f64, &'a Figure);

fn height(point: &Point) -> f64 {
    point.1.best().unwrap_or_default()
}

/// How one series moves. Where only the seed is swept, all that moves is chance.
pub fn of_series(points: &[Point], is_seed: bool) -> Option<Message> {
    let lowest = points.iter().reduce(|best, next| if height(next) < height(best) { next } else { best })?;
    let highest = points.iter().reduce(|best, next| if height(next) > height(best) { next } else { best })?;
    let against = |one: &Point, other: &Point| order(one.1, other.1, points.len());
    let stands_alone =
        |end: &Point, side| points.iter().all(|other| other.0 == end.0 || against(end, other) == Some(side));
    let key = if points.len() == 1 {
        "sweep.single"
    } else if points.iter().all(|point| against(lowest, point) == Some(Ordering::Equal)) {
        "sweep.level"
    } else if against(lowest, highest) != Some(Ordering::Less) || (is_seed && lowest.1.value.is_none()) {
        "sweep.unclear"
    } else if stands_alone(lowest, Ordering::Less) && stands_alone(highest, Ordering::Greater) {
        "sweep.extremes"
    } else {
        "sweep.differs"
    };
    let sentence = Message::new(key).with("low", shown(lowest.1, height(lowest))).number("low-at", lowest.0);
    Some(sentence.with("high", shown(highest.1, height(highest))).number("high-at", highest.0))
}

/// How a series stands to another, at the points that both have.
pub fn of_pair(own: &[Point], other: &[Point]) -> Option<Message> {
    let pairs = own.iter().filter_map(|one| Some((one, other.iter().find(|other| other.0 == one.0)?)));
    let gaps: Vec<(f64, f64, Option<Ordering>)> = pairs
        .map(|(one, other)| (one.0, (height(one) - height(other)).abs(), order(one.1, other.1, own.len())))
        .collect();
    let first = |side| gaps.iter().position(|gap| gap.2 == Some(side));
    let last = |side| gaps.iter().rposition(|gap| gap.2 == Some(side));
    let count = |side| gaps.iter().filter(|gap| gap.2 == Some(side)).count();
    let crossing = |key, before, after| {
        let between = gaps.get(last(before)?..=first(after)?)?;
        let closest = between.iter().reduce(|best, next| if next.1 < best.1 { next } else { best })?;
        Some(Message::new(key).number("at", closest.0))
    };
    let (above, below) = (count(Ordering::Greater), count(Ordering::Less));
    let key = match (above, below) {
        _ if gaps.is_empty() => return None,
        (0, 0) if count(Ordering::Equal) == gaps.len() => "sweep.versus.equal",
        (0, 0) => "sweep.versus.unclear",
        _ if above == gaps.len() => "sweep.versus.above",
        _ if below == gaps.len() => "sweep.versus.below",
        (_, 0) => "sweep.versus.partly-above",
        (0, _) => "sweep.versus.partly-below",
        _ => "sweep.versus.mixed",
    };
    let sentence = crossing("sweep.versus.rises", Ordering::Less, Ordering::Greater)
        .or_else(|| crossing("sweep.versus.falls", Ordering::Greater, Ordering::Less))
        .unwrap_or_else(|| Message::new(key));
    Some(sentence.count("above", above as u64).count("below", below as u64).count("points", gaps.len() as u64))
}
