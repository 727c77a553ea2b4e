//! Turns weights into the figures of an answer, with their bounds of error.

use dashu_ratio::RBig;

use super::budget::{Budget, Spent, gcd_work};
use super::chain::weight::Weight;
use super::solution::{Figure, Moments, Row};
use crate::Value;

/// An endless law is followed until less than this is left.
pub const LEFT: f64 = 1e-12;
/// More than all that floats can lose by underflow.
const UNDERFLOW: f64 = 1e-150;

/// How far floats can be from the truth.
#[derive(Clone, Copy, Default)]
pub struct Accuracy {
    /// A bound on the relative error of each weight.
    pub relative: f64,
    /// The weight of the plays that were not followed.
    pub lost: f64,
}

/// `error` is used only for a float.
pub fn figure<W: Weight>(weight: &W, error: f64) -> Figure {
    match weight.as_ratio() {
        Some(ratio) => exact(&RBig::from_parts(ratio.numerator.clone(), ratio.denominator.clone())),
        None => Figure { exact: None, value: weight.float(), error: error + UNDERFLOW },
    }
}

fn exact(fraction: &RBig) -> Figure {
    // A chance must not turn certain or impossible by rounding.
    let value = match fraction.to_f64().value() {
        1.0 if *fraction < RBig::ONE => 1f64.next_down(),
        0.0 if *fraction > RBig::ZERO => f64::MIN_POSITIVE,
        nearest => nearest,
    };
    let text = match fraction.is_int() {
        true => fraction.numerator().to_string(),
        false => format!("{}/{}", fraction.numerator(), fraction.denominator()),
    };
    Figure { exact: Some(text), value, error: 0.0 }
}

/// The work of reducing and printing a weight.
pub fn printing_work<W: Weight>(weight: &W) -> u64 {
    weight.as_ratio().map_or(100, |ratio| 200 + gcd_work(ratio.words(), ratio.words()) * 3 / 2)
}

/// The rows for sorted values and their weights, and the chance of what they leave out.
pub fn rows<W: Weight>(law: &[(Value, W)], accuracy: Accuracy, budget: &Budget) -> Result<(Vec<Row>, f64), Spent> {
    budget.spend(law.iter().map(|(_, weight)| 3 * printing_work(weight)).sum())?;
    let mut tails = vec![W::default(); law.len() + 1];
    for (place, (_, weight)) in law.iter().enumerate().rev() {
        tails[place] = tails[place + 1].clone();
        tails[place].add(weight, budget);
        budget.spend(1)?;
    }
    let lost = accuracy.lost / tails[0].float();
    let relative = 2.1 * (accuracy.relative + (law.len() + 2) as f64 * f64::EPSILON);
    let share = |weight: &W| {
        let mut share = weight.clone();
        share.divide(&tails[0], budget);
        figure(&share, if W::EXACT { 0.0 } else { share.float() * relative + lost * (1.0 + relative) })
    };
    let (mut rows, mut head, mut left) = (Vec::new(), W::default(), lost);
    for ((value, weight), tail) in law.iter().zip(&tails) {
        head.add(weight, budget);
        let mut row = Row { value: value.clone(), chance: share(weight), at_least: share(tail), at_most: share(&head) };
        row.at_most.value = row.at_most.value.min(1.0);
        // A followed law ends where too little is left beyond it, on either side.
        if lost > 0.0 && row.at_least.value.min(row.at_most.value) < 0.4 * LEFT {
            left += row.chance.value;
        } else {
            rows.push(row);
        }
    }
    Ok((rows, left))
}

/// The mean and variance of plays of total weight `sums[0]`, whose values add up to `sums[1]` and their squares to `sums[2]`.
///
/// `square` is `sums[2]` as it would be with every gain made positive, and `bound` limits the values of lost plays.
pub fn moments<W: Weight>(
    sums: [W; 3],
    square: f64,
    bound: f64,
    accuracy: Accuracy,
    budget: &Budget,
) -> Option<Moments> {
    let [ended, mut mean, mut variance] = sums;
    for sum in [&mut mean, &mut variance] {
        sum.divide(&ended, budget);
        sum.reduce(budget);
    }
    variance.add(&mean.times(&mean, budget).negated(), budget);
    let (square, relative) = (square / ended.float(), 2.1 * accuracy.relative);
    let (lost, bound) = if accuracy.lost > 0.0 { (accuracy.lost / ended.float(), bound) } else { (0.0, 0.0) };
    let errors = [relative * square.sqrt() + 2.0 * lost * bound, 3.1 * relative * square + 6.0 * lost * bound * bound];
    let (mean, mut variance) = (figure(&mean, errors[0]), figure(&variance, errors[1]));
    variance.value = variance.value.max(0.0);
    (W::EXACT || errors[1].is_finite()).then_some(Moments::Known { mean, variance })
}

/// The moments of a followed law, if its rarest values add little to them.
pub fn followed(law: &[Row]) -> Moments {
    const RARE: f64 = 1e-8;
    const LITTLE: f64 = 1e-4;
    let sum = |rows: &dyn Fn(&Row) -> bool, term: &dyn Fn(f64) -> f64| -> f64 {
        let value = |row: &Row| row.value.number().map_or(0.0, |number| number.to_f64());
        law.iter().filter(|row| rows(row)).map(|row| row.chance.value * term(value(row))).sum()
    };
    let settled = |term: &dyn Fn(f64) -> f64| {
        let all = sum(&|_| true, term);
        let rare = sum(&|row| row.at_least.value.min(row.at_most.value) < RARE, term);
        (all.is_finite() && rare <= LITTLE * all).then_some(all)
    };
    let mean = sum(&|_| true, &|value| value);
    match settled(&f64::abs) {
        Some(_) => Moments::Followed { mean, variance: settled(&|value| (value - mean) * (value - mean)) },
        None => Moments::Unsettled,
    }
}
