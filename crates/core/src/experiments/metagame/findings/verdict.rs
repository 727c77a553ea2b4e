//! The result in words.

use crate::Message;
use crate::experiments::metagame::exact::limit::{FOLLOWED_SETS, FixedPoint, Limit, Stability};
use crate::experiments::metagame::payoffs;
use crate::experiments::metagame::results::Results;
use crate::experiments::metagame::setup::Setup;

/// From this spectral radius on, a disturbance lasts long enough to show in the chart.
const LINGERING: f64 = 0.7;
/// Shares closer than this look the same on the page.
const SAME_SHARE: f64 = 5e-4;

pub fn summary(setup: &Setup, results: &Results) -> Vec<Message> {
    let Some(limit) = results.theory.as_ref().map(|theory| &theory.limit) else { return Vec::new() };
    let mut summary = Vec::new();
    match limit.points.len() {
        0 => summary.push(Message::new("metagame.summary.no-point")),
        1 => {}
        _ if limit.point().is_some() => summary.push(Message::new("metagame.summary.several")),
        _ => summary.push(Message::new("metagame.summary.several-unreached")),
    }
    if let Some(point) = limit.point() {
        if point.is_reached && point.stability() == Some(Stability::Stable) {
            summary.extend([favourite(setup, point), best_reply(setup, point)]);
        }
        summary.extend(stability(point));
    }
    summary
}

fn favourite(setup: &Setup, point: &FixedPoint) -> Message {
    let most = point.usage.iter().copied().fold(0.0, f64::max);
    let favourites = (0..point.usage.len()).filter(|die| point.usage[*die] > most - 1e-9);
    let favourites: Vec<Message> = favourites.map(|die| setup.set.label(die)).collect();
    let sentence = match favourites.len() {
        1 if most > 1.0 - 1e-9 => Message::new("metagame.summary.all"),
        1 => Message::new("metagame.summary.favourite"),
        count if count == point.usage.len() => Message::new("metagame.summary.even"),
        _ => Message::new("metagame.summary.favourites"),
    };
    sentence.list("dice", favourites).chance("share", most)
}

fn best_reply(setup: &Setup, point: &FixedPoint) -> Message {
    match point.best_reply() {
        (die, gain) if gain > 0.0 => Message::new("metagame.summary.reply")
            .message("die", setup.set.label(die))
            .number("gain", (gain * 1e4).round().max(1.0) / 100.0),
        _ => Message::new("metagame.summary.no-reply"),
    }
}

fn stability(point: &FixedPoint) -> Option<Message> {
    let radius = point.radius()?;
    let key = match (point.stability()?, point.period()) {
        (Stability::Unstable, _) => "unstable",
        (Stability::Neutral, _) => "neutral",
        _ if !point.is_reached => "unreached",
        _ if radius == 0.0 => "forgets",
        _ if radius < LINGERING => "quick",
        (_, None) => "creeps",
        (_, Some(..2.1)) => "flips",
        (_, Some(_)) => "spirals",
    };
    let sentence = Message::new(&format!("metagame.summary.{key}")).chance("share", radius);
    Some(match key {
        "unreached" => sentence.count("sets", FOLLOWED_SETS),
        "spirals" => sentence.number("period", point.period()?.round()),
        _ => sentence.number("factor", radius),
    })
}

/// A word or two for a table.
pub fn of_point(point: &FixedPoint) -> Message {
    match point.stability() {
        Some(Stability::Stable) => Message::new("metagame.verdict.stable"),
        Some(Stability::Neutral) => Message::new("metagame.verdict.neutral"),
        Some(Stability::Unstable) => Message::new("metagame.verdict.unstable"),
        None => Message::new("metagame.verdict.unknown"),
    }
}

pub fn of_limit(limit: &Limit) -> Message {
    match &limit.points[..] {
        [] => Message::new("metagame.verdict.none"),
        [point] => of_point(point),
        _ => Message::new("metagame.verdict.several"),
    }
}

pub fn notes(setup: &Setup, results: &Results) -> Vec<Message> {
    let mut notes = Vec::new();
    let mut note_if = |applies: bool, key: &str, count: Option<u64>| {
        let note = applies.then(|| Message::new(&format!("metagame.note.{key}")));
        notes.extend(note.map(|note| count.into_iter().fold(note, |note, count| note.count("count", count))));
    };
    note_if(!setup.is_exact, "sampled", Some(payoffs::samples(&setup.set, setup.rolls) as u64));
    if let Some(theory) = &results.theory {
        let stability = theory.limit.point().map(FixedPoint::stability);
        note_if(theory.limit.points.is_empty(), "no-point", None);
        note_if(theory.limit.points.len() > 1, "several", Some(theory.limit.points.len() as u64));
        note_if(matches!(stability, Some(Some(Stability::Neutral | Stability::Unstable))), "unsettled", None);
        note_if(stability == Some(None), "no-eigenvalues", None);
        note_if(theory.noise_is_rough, "rough", None);
        note_if(!theory.path_is_whole, "path", Some(FOLLOWED_SETS));
    }
    note_if(matches!(results.nash, Some(None)), "no-nash", None);
    note_if(rounding_shows(setup), "heads", None);
    note_if(setup.population.idle() > 0, "odd", None);
    notes
}

/// Whether whole head counts are a visibly different mix from the infinite population's.
fn rounding_shows(setup: &Setup) -> bool {
    let players = setup.population.players();
    let mut parts = setup.mix.heads(players).into_iter().zip(setup.mix.shares());
    parts.any(|((_, heads), (_, share))| (heads as f64 / players as f64 - share).abs() > SAME_SHARE)
}
