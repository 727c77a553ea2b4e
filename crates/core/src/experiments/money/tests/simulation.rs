//! The tuned kernel against a plain one, and the honesty of its intervals.

use super::*;
use crate::random::Stream;
use crate::report::Origin;
use crate::stats::Moments;
use crate::testing::{assert_calibrated, report_out_of_order};

/// Splits the stakes on the Shikoku die, one throw at a time: the first evening's yen and the nights in a bed.
fn plain(stakes: &[u64], days: u32, trials: u32) -> [Moments; 2] {
    let mut stream = Stream::new(1, [9; 3]);
    let [mut evenings, mut beds] = [Moments::default(), Moments::default()];
    for _ in 0..trials {
        let (mut savings, mut nights) = (0, 0);
        for day in 0..days {
            for stake in stakes {
                let tenths = [None, Some(1), Some(10), Some(10), Some(10), Some(100)][stream.below(6) as usize];
                savings = tenths.map_or(0, |tenths| savings + tenths * stake / 10);
            }
            if day == 0 {
                evenings.add(savings, 1);
            }
            if savings >= 7500 {
                (savings, nights) = (savings - 7500, nights + 1);
            }
        }
        beds.add(nights, 1);
    }
    [evenings, beds]
}

#[test]
fn counted_and_rolled_trials_agree_with_a_plain_simulation() {
    for (stakes, days) in [(&[2000, 1000][..], 2), (&[2000, 1000, 500, 3000, 700, 1200], 3)] {
        let listed: Vec<String> = stakes.iter().map(u64::to_string).collect();
        let report = answer(&format!("stakes={}&days={days}&trials=60000", listed.join(",")));
        let [evenings, beds] = plain(stakes, days, 60_000);
        for (key, plain) in
            [("mean.split", evenings.mean()), ("variance.split", evenings.variance()), ("beds.split", beds.mean())]
        {
            let (tuned, plain) = (figure(&report, key), plain.unwrap());
            let (tuned_error, plain_error) = (tuned.stderr.unwrap(), plain.spread.unwrap().stderr);
            assert!((tuned.estimate.unwrap() - plain.value).abs() < 4.0 * tuned_error.hypot(plain_error), "{key}");
            assert!((tuned_error / plain_error - 1.0).abs() < 0.1, "the error of {key}");
        }
    }
}

#[test]
fn simulated_bars_and_nights_lie_on_the_exact_ones() {
    const TRIALS: f64 = 50_000.0;
    let report = answer("stakes=2000,1000,500,3000,700&savings=900&days=3&trials=50000");
    for id in ["laws", "beds", "every-night"] {
        let of = |origin| xy(&report, id).series.iter().filter(move |series| series.origin == origin);
        for (simulated, exact) in of(Origin::Simulated).zip(of(Origin::Exact)) {
            assert!(exact.points.len() >= 3 && simulated.points.len() == exact.points.len());
            for ([_, share], [_, chance]) in simulated.points.iter().zip(&exact.points) {
                assert!((share - chance).abs() <= 4.5 * (chance * (1.0 - chance) / TRIALS).sqrt() + 1e-12, "{id}");
            }
        }
    }
}

#[test]
fn intervals_cover_the_exact_values() {
    let keys =
        ["reach.joined", "reach.split", "reach.best", "mean.joined", "mean.split", "variance.split", "broke.split"];
    assert_calibrated("money/#stakes=3000,3000,3000&target=6000&trials=3000", &keys, 300);
    assert_calibrated("money/#days=3&savings=5000&trials=1000", &["beds.split", "beds.best", "every-night.best"], 300);
    for target in [90_000, 901] {
        let next_to_certain = format!("money/#{KANSAI}&stakes=3000,3000,3000&target={target}&trials=3000");
        assert_calibrated(&next_to_certain, &["reach.split"], 300);
    }
}

#[test]
fn the_order_of_the_work_does_not_matter() {
    for link in ["money/#trials=5000000", "money/#stakes=2000,1000,500,3000,700&days=3&trials=80000"] {
        assert_eq!(report_out_of_order(link, 3, 1), report(link));
    }
}

#[test]
fn a_sweep_has_the_figures_of_its_cases() {
    let sweep = answer("sweep=days:1..3&plot=beds.best,mean.split&trials=500");
    for (row, days) in sweep.findings.tables.get("sweep").unwrap().rows.iter().zip(1..) {
        let alone = answer(&format!("days={days}&trials=500"));
        assert_eq!(row[1..], ["beds.best", "mean.split"].map(|key| alone.figure(key).into()));
    }
}
