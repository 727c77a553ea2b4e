//! Gathers the report, and reads it in words.

use super::lead::richest;
use super::rule::Balance;
use super::setup::Setup;
use super::survey::Measure;
use super::tally::Tally;
use super::theory::{Fate, MOST_FACTORS, Theory, free_variance};
use super::{charts, figures, path, tables};
use crate::Message;
use crate::report::Findings;

pub fn findings(setup: &Setup, tally: &Tally) -> Findings {
    let nothing_yet = Theory::default();
    let theory = tally.theory.as_deref().unwrap_or(&nothing_yet);
    let mut findings = Findings {
        figures: figures::figures(setup, &tally.survey, theory),
        notes: notes(setup, tally, theory),
        ..Findings::default()
    };
    if setup.figures_only {
        return findings;
    }
    let (window, film) = setup.zoom().map_or((setup.whole_run(), &tally.film), |zoom| (zoom, &tally.zoomed_film));
    let leaders = tables::leaders(setup, &tally.first.state);
    findings.summary = summary(setup, tally, &leaders);
    findings.charts.push(path::chart(setup, window, film));
    findings.charts.extend(charts::charts(setup, tally, theory, &leaders));
    if let Some(table) = tables::trials(setup, window, film) {
        findings.tables.insert("trials", table);
    }
    findings.tables.insert("lead", tables::lead(&leaders));
    findings
}

fn summary(setup: &Setup, tally: &Tally, leaders: &[tables::Leader]) -> Vec<Message> {
    if setup.fate == Fate::Frozen {
        return vec![why_frozen(setup)];
    }
    let state = &tally.first.state;
    let poorest = state.balances.iter().copied().fold(Balance::MAX, Balance::min);
    let coins = |balance| libm::round(10.0 * setup.in_coins(balance)) / 10.0;
    let gap = Message::new("coins.summary.gap")
        .count("trials", state.trial)
        .number("richest", coins(richest(&state.balances)))
        .number("poorest", coins(poorest));
    let top = leaders.iter().reduce(|top, next| if next.share > top.share { next } else { top });
    let lead = top.filter(|top| top.share > 0.0).map(|top| {
        Message::new("coins.summary.lead")
            .count("changes", state.lead.changes)
            .message("player", tables::player(top.seat))
            .chance("share", top.share)
    });
    [gap].into_iter().chain(lead).collect()
}

fn why_frozen(setup: &Setup) -> Message {
    if setup.start == 0 { Message::new("coins.note.frozen") } else { Message::new("coins.note.no-stake") }
}

fn notes(setup: &Setup, tally: &Tally, theory: &Theory) -> Vec<Message> {
    let mut notes = Vec::new();
    match (setup.fate, setup.settled_from) {
        (Fate::Frozen, _) => notes.push(why_frozen(setup)),
        (Fate::Unbounded, _) => {
            let distance = libm::round(10.0 * libm::sqrt(free_variance(setup, setup.trials))) / 10.0;
            notes.push(Message::new("coins.note.unbounded").number("distance", distance));
        }
        (Fate::Taxed, _) => notes.push(Message::new("coins.note.taxed")),
        (Fate::WinnerTakesAll, _) => {
            let ginis = tally.survey.mean(Measure::Gini).zip(theory.gini.as_ref());
            if ginis.is_some_and(|(reached, limit)| reached.value < 0.999 * limit.value) {
                notes.push(Message::new("coins.note.undecided"));
            }
        }
        (_, Some(needed)) if needed > setup.trials => {
            notes.push(Message::new("coins.note.too-short").number("needed", rounded_up(needed)));
        }
        _ => {}
    }
    if setup.fate == Fate::Hump {
        notes.push(Message::new("coins.note.gamma"));
    }
    if setup.allows_debt() {
        notes.push(Message::new("coins.note.no-gini"));
    }
    if [&theory.gini, &theory.broke, &theory.below_start].into_iter().flatten().any(|known| known.exact.is_none()) {
        notes.push(Message::new("coins.note.no-fraction").count("most", MOST_FACTORS));
    }
    if setup.asked_zoom.is_some_and(|zoom| zoom.to > setup.trials) && !setup.figures_only {
        notes.push(Message::new("coins.note.zoom-past-end").count("trials", setup.trials));
    }
    notes
}

/// To two digits, as it is a rule of thumb.
fn rounded_up(trials: u64) -> f64 {
    let step = 10u64.pow(trials.ilog10().saturating_sub(1));
    trials.div_ceil(step) as f64 * step as f64
}
