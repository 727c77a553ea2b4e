//! Gathers the report.

mod figures;
mod verdict;

use super::charts;
use super::policy::Plan;
use super::results::Results;
use super::setup::Setup;
use crate::report::Findings;

pub fn findings(setup: &Setup, results: &Results) -> Findings {
    let game = setup.game(Plan::Split);
    let figures = figures::all(game, results);
    let mut findings = Findings { notes: verdict::notes(game, results), ..Findings::default() };
    if !setup.figures_only {
        findings.summary = verdict::summary(game, &figures);
        findings.charts = charts::all(game, setup.bins(), results);
        findings.tables = figures::tables(game, results, &figures);
    }
    Findings { figures, ..findings }
}
