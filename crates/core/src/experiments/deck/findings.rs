//! The answer, the front, and what they say.

mod figures;
mod tables;

use self::tables::{answer_table, decks_table, link_to_game};
use super::candidate::Candidate;
use super::charts;
use super::mix::Mix;
use super::recipe::{self, Recipe};
use super::search::{self, Scored, Search};
use super::setup::Setup;
use crate::Message;
use crate::report::{Findings, Onward};
use crate::stats::Z_95;

pub fn findings(setup: &Setup, search: &Search) -> Findings {
    let standings = search.standings(setup);
    let answer = search::answer(&standings, setup.tolerance);
    let winner = answer.map(|(candidate, _)| *candidate);
    let mut findings = Findings { figures: figures::figures(setup, answer), ..Findings::default() };
    if let Some((_, distance)) = answer.filter(|_| search.is_done()) {
        let is_in_doubt =
            |(_, distance): &Scored| (distance.shifted(-Z_95)..distance.shifted(Z_95)).contains(&setup.tolerance);
        if distance.value() > setup.tolerance {
            findings.notes.push(Message::new("deck.note.none").count("most", 2 * setup.most_pairs() as u64 + 1));
        }
        if standings.iter().filter(|(candidate, _)| candidate.is_confirmed()).any(is_in_doubt) {
            findings.notes.push(Message::new("deck.note.close"));
        }
    }
    if setup.figures_only {
        return findings;
    }

    let recipe = winner.map(|winner| Recipe::of(&winner.mix.deck()));
    findings.summary.extend(answer.map(|answer| verdict(setup, answer, search.is_done())));
    findings.summary.extend(recipe.as_ref().map(Recipe::sentence));
    let front = front(&standings);
    findings.charts = vec![
        charts::front(setup, &standings, &front, answer),
        charts::start_hands(setup, winner, search.standard()),
        charts::turns(setup, winner, search.standard()),
    ];
    findings.tables.insert("recipe", recipe::table(recipe.as_ref()));
    findings.tables.insert("answer", answer_table(winner, search.standard()));
    findings.tables.insert("front", decks_table(setup, "front", &front));
    let posts: Vec<&Scored> = standings.iter().filter(|(candidate, _)| Mix::POSTS.contains(&candidate.mix)).collect();
    findings.tables.insert("post", decks_table(setup, "post", &posts));
    findings.onward.extend(winner.map(|Candidate { mix, .. }| Onward {
        label: Message::new("deck.onward").message("deck", mix.name()),
        link: link_to_game(setup, *mix),
    }));
    findings
}

fn in_words(mix: Mix) -> Message {
    let sets = mix.deck().groups().iter().map(|group| recipe::sets_of(group.ranks, group.copies)).collect();
    Message::new("deck.in-words").message("name", mix.name()).list("sets", sets)
}

/// The decks that are nearer than every smaller one.
fn front<'a>(standings: &'a [Scored<'a>]) -> Vec<&'a Scored<'a>> {
    let mut front: Vec<&Scored> = Vec::new();
    for scored in standings {
        if front.last().is_none_or(|smaller| scored.1.value() < smaller.1.value()) {
            front.push(scored);
        }
    }
    front
}

fn verdict(setup: &Setup, (candidate, distance): &Scored, is_done: bool) -> Message {
    let key = match (is_done, distance.value() <= setup.tolerance, setup.turns) {
        (false, ..) => "deck.summary.searching",
        (true, false, _) => "deck.summary.none",
        (true, true, None) => "deck.summary.found",
        (true, true, Some(_)) => "deck.summary.found-length",
    };
    Message::new(key)
        .message("deck", in_words(candidate.mix))
        .count("cards", candidate.mix.cards() as u64)
        .chance("distance", libm::round(distance.value() * 1000.0) / 1000.0)
}
