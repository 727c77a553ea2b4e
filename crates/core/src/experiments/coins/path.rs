//! The main chart: the first run's balances, trial after trial.

use super::film::{Frame, PERCENTILES, Window};
use super::setup::Setup;
use super::tables::player;
use super::theory::{Fate, free_variance};
use crate::Message;
use crate::report::{Axis, Chart, Colour, Mark, Origin, Plot, Series, Unit, Xy};

pub fn chart(setup: &Setup, window: Window, film: &[Frame]) -> Chart {
    let mut series = if setup.is_crowd() { quantiles(setup, film) } else { lines(setup, window, film) };
    if setup.fate == Fate::Unbounded {
        series.extend([2.0, -2.0].map(|deviations| envelope(setup, window, deviations)));
    }
    let floor = setup.debt.filter(|_| window == setup.whole_run()).map(|debt| -(debt as f64));
    // A limit that the run can't come near would only flatten the lines.
    let reach = 4.0 * libm::sqrt(free_variance(setup, setup.trials));
    let floor = floor.filter(|floor| setup.coin() > 1 || setup.start as f64 - floor <= reach);
    let x = trial_axis(window);
    let xy = Xy { zoom: Some("zoom"), ..Xy::new(x, balance_axis(setup).including(floor.as_slice()), series) };
    let mut chart = Chart::new("coins", "path", Plot::Xy(xy));
    if setup.is_crowd() {
        chart.caption = Message::new("coins.chart.path.crowd");
    }
    chart
}

pub fn trial_axis(window: Window) -> Axis {
    Axis::new(Message::new("coins.axis.trial"), Unit::Whole).including(&[window.from as f64, window.to as f64])
}

pub fn balance_axis(setup: &Setup) -> Axis {
    Axis::new(Message::new("coins.axis.balance"), if setup.coin() == 1 { Unit::Whole } else { Unit::Number })
}

fn points(setup: &Setup, film: &[Frame], which: usize) -> Vec<[f64; 2]> {
    film.iter().map(|frame| [frame.trial as f64, setup.in_coins(frame.balances[which])]).collect()
}

/// Where a frame stands for many trials, a band shows how low and high the balance went in them.
fn lines(setup: &Setup, window: Window, film: &[Frame]) -> Vec<Series> {
    let thinned = if window.steps(setup) < window.length() { film } else { &[] };
    let line = |seat: usize| {
        let ranges = thinned.iter().map(|frame| frame.ranges[seat].map(|end| setup.in_coins(end)));
        Series::new(player(seat), Mark::Line, Origin::Simulated, Colour::Nth(seat as u16), points(setup, film, seat))
            .spread(ranges.collect())
    };
    (0..setup.players).map(line).collect()
}

/// Bands from the widest in, then the median.
fn quantiles(setup: &Setup, film: &[Frame]) -> Vec<Series> {
    let (middle, last) = (PERCENTILES.len() / 2, PERCENTILES.len() - 1);
    let median = |name, mark, colour| Series::new(name, mark, Origin::Simulated, colour, points(setup, film, middle));
    let band = |low: usize| {
        let (name, colour) = match PERCENTILES[last - low] - PERCENTILES[low] {
            100 => (Message::new("coins.series.everyone"), Colour::Grey),
            percent => (
                Message::new("coins.series.middle").count("percent", percent as u64),
                Colour::Nth((2 - low as u16) * 2),
            ),
        };
        let ends = |frame: &Frame| [low, last - low].map(|end| setup.in_coins(frame.balances[end]));
        median(name, Mark::Band, colour).spread(film.iter().map(ends).collect())
    };
    (0..middle).map(band).chain([median(Message::new("coins.series.median"), Mark::Line, Colour::Nth(0))]).collect()
}

fn envelope(setup: &Setup, window: Window, deviations: f64) -> Series {
    let trials = (0..).map_while(|frame| window.trial_of(frame, setup));
    let point = |trial| [trial as f64, setup.start as f64 + deviations * libm::sqrt(free_variance(setup, trial))];
    let name = Message::new("coins.series.envelope");
    Series::new(name, Mark::Line, Origin::Exact, Colour::Ink, trials.map(point).collect())
}
