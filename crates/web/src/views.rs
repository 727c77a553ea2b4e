//! The views that some experiments bring of their own, such as a game to play.

mod coins;

mod duel;

mod old_maid;

use saikoro_core::Report;
use saikoro_core::question::Question;
use web_sys::Element;

use crate::answer::ChartPanel;

/// It is dropped and made anew when the language or theme changes, and hidden during a sweep.
pub trait View {
    /// Called for partial reports too, many times a second, so it must be quick.
    fn show(&mut self, question: &Question, report: &Report, main_chart: &ChartPanel);
}

/// Builds an experiment's own view inside `host`, which lies under the main chart.
pub fn open(experiment: &str, host: &Element) -> Option<Box<dyn View>> {
    match experiment {
        "coins" => Some(Box::new(coins::Playback::new(host))),
        "duel" => Some(Box::new(duel::Play::new(host))),
        "old-maid" => Some(Box::new(old_maid::Watch::new(host))),
        _ => None,
    }
}
