//! The frames of a run, read from its main chart.

use saikoro_core::report::{Colour, Mark, Origin, Plot, Series};
use saikoro_core::{Arg, Message, Report};

#[derive(Default)]
pub struct Reel {
    /// The trial of each frame.
    pub trials: Vec<f64>,
    /// One for each player, or for each of a crowd's quantiles from the top down.
    pub tracks: Vec<Track>,
    /// The least and greatest balance, and zero: one scale for every frame.
    pub extent: [f64; 2],
}

pub struct Track {
    pub name: Message,
    pub colour: Colour,
    pub balances: Vec<f64>,
}

impl Reel {
    pub fn read(report: &Report) -> Self {
        let mut reel = Self::default();
        let Some(Plot::Xy(xy)) = report.findings.charts.first().map(|chart| &chart.plot) else { return reel };
        // Bands come from the widest in, and then their median, so each goes between those before it.
        let mut below = 0;
        for series in xy.series.iter().filter(|series| series.versus == 0 && series.origin == Origin::Simulated) {
            reel.trials = series.points.iter().map(|point| point[0]).collect();
            let track = |name, pairs: &[[f64; 2]], which: usize| Track {
                name,
                colour: series.colour,
                balances: pairs.iter().map(|pair| pair[which]).collect(),
            };
            let place = reel.tracks.len() - below;
            if series.mark == Mark::Band {
                for (end, name) in names_of_ends(series).into_iter().enumerate() {
                    reel.tracks.insert(place, track(name, &series.spread, end));
                }
                below += 1;
            } else {
                reel.tracks.insert(place, track(series.name.clone(), &series.points, 1));
            }
        }
        for balance in reel.tracks.iter().flat_map(|track| &track.balances) {
            reel.extent = [reel.extent[0].min(*balance), reel.extent[1].max(*balance)];
        }
        reel
    }

    pub fn last_frame(&self) -> usize {
        self.trials.len().saturating_sub(1)
    }

    /// On average, to the nearest trial.
    pub fn trials_in_a_step(&self) -> f64 {
        match self.trials[..] {
            [first, .., last] => ((last - first) / self.last_frame() as f64).round(),
            _ => 1.0,
        }
    }
}

/// The low end's name, then the high end's.
fn names_of_ends(band: &Series) -> [Message; 2] {
    match band.name.args.get("percent") {
        Some(Arg::Number(held)) => [Message::new("coins.playback.bottom"), Message::new("coins.playback.top")]
            .map(|name| name.number("percent", (100.0 - held) / 2.0)),
        _ => [Message::new("coins.playback.poorest"), Message::new("coins.playback.richest")],
    }
}
