//! The result in words.

use super::figures;
use crate::Message;
use crate::experiments::money::policy::{Goal, Plan};
use crate::experiments::money::results::Results;
use crate::experiments::money::rules::Game;
use crate::report::{Figure, Keyed};

pub fn summary(game: &Game, figures: &Keyed<Figure>) -> Vec<Message> {
    let goal = if game.days > 1 { Goal::EveryNight } else { Goal::Reach };
    let [joined, split, best] = Plan::ALL.map(|plan| figures.get(&format!("{}.{}", goal.key(), plan.key())));
    let Some((joined, split)) = joined.zip(split) else { return Vec::new() };
    let Some((if_joined, if_split)) = joined.best().zip(split.best()) else { return Vec::new() };
    let (leader, trailer) = if if_joined >= if_split { (joined, split) } else { (split, joined) };
    let verdict = if game.stakes() == 1 {
        Message::new("money.verdict.one-stake")
    } else if joined.exact.is_some() && joined.exact == split.exact {
        Message::new("money.verdict.tie")
    } else if leader.value.or(leader.low) <= trailer.value.or(trailer.high) {
        Message::new("money.verdict.close")
    } else if if_joined > if_split {
        Message::new("money.verdict.joined")
    } else {
        Message::new("money.verdict.split")
    };
    let aim = Message::new(&format!("money.aim.{}", goal.key()));
    let aim = aim.with("yen", game.shown(game.target)).count("days", game.days as u64);
    let verdict = verdict.message("aim", aim).chance("joined", if_joined).chance("split", if_split);
    let choosing = best.filter(|best| game.stakes() > 1 && best.exact.is_some()).map(|best| {
        if best.exact == joined.exact || best.exact == split.exact {
            Message::new("money.verdict.no-better")
        } else {
            Message::new("money.verdict.best").chance("best", best.value.unwrap_or_default())
        }
    });
    [verdict].into_iter().chain(choosing).collect()
}

pub fn notes(game: &Game, results: &Results) -> Vec<Message> {
    let past_budget = |is_best: bool| {
        let records = results.records.iter().filter(|record| record.is_out_of_reach());
        let scenarios =
            records.map(|record| record.scenario).filter(|scenario| (scenario.plan == Plan::Best) == is_best);
        let labels: Vec<Message> = scenarios.map(|at| figures::label(at.goal.key(), at.plan.label())).collect();
        let note = if is_best { Message::new("money.note.no-best") } else { Message::new("money.note.no-exact") };
        (!labels.is_empty()).then(|| note.list("figures", labels))
    };
    let is_cut = results.records.iter().filter_map(|record| record.theory.as_ref()).any(|theory| theory.advice.is_cut);
    let notes = [
        past_budget(false),
        past_budget(true),
        matches!(results.laws, Some(None)).then(|| Message::new("money.note.no-laws")),
        is_cut.then(|| Message::new("money.note.policy-cut")),
        (game.days > 1).then(|| Message::new("money.note.first-day")),
        is_kansai(game).then(|| Message::new("money.note.slip")),
    ];
    notes.into_iter().flatten().collect()
}

/// Whether the faces are ×0.1, four times ×1 and ×10, in any order.
fn is_kansai(game: &Game) -> bool {
    let count = |tenths| game.faces.iter().filter(|face| face.multiplier == tenths).count();
    game.times_one == 10 && game.faces.len() == 6 && [1, 10, 100].map(count) == [1, 4, 1]
}
