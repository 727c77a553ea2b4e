//! The charts below the main one: how unequal the players are, and how long that lasts.

use super::film::percentile;
use super::histogram::Bins;
use super::path::{balance_axis, trial_axis};
use super::setup::Setup;
use super::survey::{CURVE_SCALE, Survey, lorenz_ranks};
use super::tables::Leader;
use super::tally::Tally;
use super::theory::{Fate, Known, Theory, free_variance, has_lorenz};
use crate::Message;
use crate::report::{Axis, Chart, Colour, Guide, Mark, Origin, Plot, Series, Unit, Xy};

const BLUE: Colour = Colour::Nth(0);
const ORANGE: Colour = Colour::Nth(1);

pub fn charts(setup: &Setup, tally: &Tally, theory: &Theory, leaders: &[Leader]) -> Vec<Chart> {
    let mut charts = vec![histogram(setup, &tally.survey, theory)];
    if setup.allows_debt() {
        charts.push(distance(setup, tally, theory));
    } else {
        charts.extend([gini(setup, tally, theory), lorenz(setup, &tally.survey, theory)]);
    }
    let changes = Axis::new(Message::new("coins.figure.leader-changes"), Unit::Number);
    charts.push(over_time(setup, "changes", changes, across_runs(setup, tally, 1, |changes| changes)));
    charts.push(lead(setup, leaders));
    charts
}

fn chart(id: &str, xy: Xy) -> Chart {
    Chart::new("coins", id, Plot::Xy(xy))
}

fn zip(xs: &[f64], ys: &[f64]) -> Vec<[f64; 2]> {
    xs.iter().zip(ys).map(|(x, y)| [*x, *y]).collect()
}

fn shares(amounts: &[i128], whole: i128) -> Vec<f64> {
    amounts.iter().filter(|_| whole > 0).map(|amount| *amount as f64 / whole as f64).collect()
}

/// The name of what was simulated, which pools the settled part of each run where there is one.
fn sampled(setup: &Setup) -> Message {
    if setup.is_settled_at(setup.trials) {
        Message::new("coins.series.settled")
    } else {
        Message::new("coins.series.final")
    }
}

fn histogram(setup: &Setup, survey: &Survey, theory: &Theory) -> Chart {
    let centres: Vec<f64> = Bins::new(setup).centres().iter().map(|centre| centre / setup.coin() as f64).collect();
    let seen = zip(&centres, &shares(&survey.histogram, survey.histogram.iter().sum()));
    let mut series = vec![Series::new(sampled(setup), Mark::Bars, Origin::Simulated, BLUE, seen)];
    let law = match setup.fate {
        Fate::Taxed => None,
        Fate::Unbounded => Some((Message::new("coins.series.law"), Mark::Line, Origin::Exact)),
        Fate::Hump => Some((Message::new("coins.series.gamma"), Mark::Line, Origin::Reference)),
        Fate::Frozen | Fate::WinnerTakesAll => Some((Message::new("coins.series.limit"), Mark::Points, Origin::Exact)),
        Fate::AnySplit { .. } | Fate::AnyCut => Some((Message::new("coins.series.limit"), Mark::Line, Origin::Exact)),
    };
    if let Some((name, mark, origin)) = law {
        let mut points = zip(&centres, &theory.law);
        points.retain(|[_, chance]| mark == Mark::Line || *chance > 0.0);
        series.push(Series::new(name, mark, origin, Colour::Ink, points));
    }
    let y = Axis::new(Message::new("coins.axis.players"), Unit::Chance).including(&[0.0]);
    let guides = vec![Guide::X(setup.start as f64, Message::new("coins.guide.start"))];
    chart("histogram", Xy { guides, ..Xy::new(balance_axis(setup), y, series) })
}

fn lorenz(setup: &Setup, survey: &Survey, theory: &Theory) -> Chart {
    let poorest: Vec<f64> =
        lorenz_ranks(setup.players).iter().map(|rank| *rank as f64 / setup.players as f64).collect();
    // Having nothing each is equality too.
    let seen = match survey.lorenz.last() {
        Some(0) => poorest.clone(),
        whole => shares(&survey.lorenz, whole.copied().unwrap_or(0)),
    };
    let diagonal = vec![[0.0; 2], [1.0; 2]];
    let mut series = vec![
        Series::new(Message::new("coins.series.equality"), Mark::Line, Origin::Reference, Colour::Grey, diagonal),
        Series::new(sampled(setup), Mark::Line, Origin::Simulated, BLUE, zip(&poorest, &seen)),
    ];
    if has_lorenz(setup) {
        let (name, origin) = match setup.fate {
            Fate::AnySplit { .. } => (Message::new("coins.series.divisible"), Origin::Reference),
            _ => (Message::new("coins.series.limit"), Origin::Exact),
        };
        series.push(Series::new(name, Mark::Line, origin, Colour::Ink, zip(&poorest, &theory.lorenz)));
    }
    let axis = |title| Axis::new(title, Unit::Chance).including(&[0.0, 1.0]);
    chart("lorenz", Xy::new(axis(Message::new("coins.axis.poorest")), axis(Message::new("coins.axis.wealth")), series))
}

fn gini(setup: &Setup, tally: &Tally, theory: &Theory) -> Chart {
    let mut series = across_runs(setup, tally, 0, |gini| gini);
    if !matches!(setup.fate, Fate::Hump | Fate::Taxed) {
        series.push(limit(setup, &theory.gini, |gini| gini));
    }
    over_time(setup, "gini", Axis::new(Message::new("coins.axis.gini"), Unit::Number), series)
}

fn distance(setup: &Setup, tally: &Tally, theory: &Theory) -> Chart {
    let mut series = across_runs(setup, tally, 0, libm::sqrt);
    series.push(if setup.fate == Fate::Unbounded {
        let point = |trial: &u64| [*trial as f64, libm::sqrt(free_variance(setup, *trial))];
        let points = [0].iter().chain(&setup.marks).map(point).collect();
        Series::new(Message::new("coins.series.root"), Mark::Line, Origin::Exact, Colour::Ink, points)
    } else {
        limit(setup, &theory.variance_limit, libm::sqrt)
    });
    over_time(setup, "distance", Axis::new(Message::new("coins.axis.distance"), Unit::Number), series)
}

fn limit(setup: &Setup, known: &Option<Known>, shown: fn(f64) -> f64) -> Series {
    let level = known.as_ref().map_or(Vec::new(), |known| zip(&[0.0, setup.trials as f64], &[shown(known.value); 2]));
    Series::new(Message::new("coins.series.limit"), Mark::Line, Origin::Exact, Colour::Ink, level)
}

fn over_time(setup: &Setup, id: &str, y: Axis, series: Vec<Series>) -> Chart {
    chart(id, Xy::new(trial_axis(setup.whole_run()), y.including(&[0.0]), series))
}

/// One of the two curves of a log: its mean with the band of the runs, and the first run's own.
fn across_runs(setup: &Setup, tally: &Tally, which: usize, shown: fn(f64) -> f64) -> Vec<Series> {
    let survey = &tally.survey;
    let value = |scaled: f64| shown(scaled / CURVE_SCALE);
    let (mut first, mut mean, mut band) = (vec![[0.0; 2]], vec![[0.0; 2]], vec![[0.0; 2]]);
    for (values, trial) in tally.first.log.iter().flat_map(|log| &log.curve).zip(&setup.marks) {
        first.push([*trial as f64, value(values[which] as f64)]);
    }
    for (mark, sum) in survey.curve_sums[which].iter().enumerate().filter(|_| !survey.curves.is_empty()) {
        let mut sorted: Vec<i64> = survey.curves.iter().map(|curve| curve[mark][which]).collect();
        sorted.sort_unstable();
        mean.push([setup.marks[mark] as f64, value(*sum as f64 / survey.runs as f64)]);
        band.push([10, 90].map(|percent| value(percentile(&sorted, percent) as f64)));
    }
    let line = |name, colour, points| Series::new(name, Mark::Line, Origin::Simulated, colour, points);
    let mean = (setup.runs > 1).then(|| line(Message::new("coins.series.mean"), BLUE, mean).spread(band));
    mean.into_iter().chain([line(Message::new("coins.series.first"), ORANGE, first)]).collect()
}

fn lead(setup: &Setup, leaders: &[Leader]) -> Chart {
    let bars = leaders.iter().zip(1u32..).map(|(leader, place)| [place.into(), leader.share]).collect();
    let series = vec![Series::new(Message::new("coins.series.first"), Mark::Bars, Origin::Simulated, ORANGE, bars)];
    let x = if setup.is_crowd() { Message::new("coins.axis.rank") } else { Message::new("coins.axis.player") };
    let y = Axis::new(Message::new("coins.axis.lead"), Unit::Chance).including(&[0.0]);
    let even = Guide::Y(1.0 / setup.players as f64, Message::new("coins.guide.even"));
    let guides = if setup.is_crowd() { Vec::new() } else { vec![even] };
    chart("lead", Xy { guides, ..Xy::new(Axis::new(x, Unit::Whole), y, series) })
}
