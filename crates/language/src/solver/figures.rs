//! Turns weights into the figures of an answer, with their bounds of error.

use super::budget::{Budget, Spent, gcd_work};
use super::chain::weight::{Ratio, Weight};
use super::printing::{Printer, Smooth, reduced};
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
        Some(ratio) => Printer::default().figure(&reduced(ratio, None)),
        None => Figure { exact: None, value: weight.float(), error: error + UNDERFLOW },
    }
}

/// The work of reducing and printing a weight.
pub fn printing_work<W: Weight>(weight: &W) -> u64 {
    weight.as_ratio().map_or(100, |ratio| 200 + gcd_work(ratio.words(), ratio.words()) * 3 / 2)
}

/// The rows of a whole law, for sorted values and their weights.
pub fn exact_rows(law: &[(&Value, &Ratio)], budget: &Budget) -> Result<Vec<Row>, Spent> {
    budget.spend(law.iter().map(|(_, weight)| 3 * printing_work(*weight)).sum())?;
    let mut total = Ratio::default();
    for (_, weight) in law {
        total.add(weight, budget);
        budget.spend(1)?;
    }
    let smooth = Smooth::new(&total.denominator, law.len());
    let share = |weight: &Ratio| {
        let mut share = weight.clone();
        share.divide(&total, budget);
        reduced(&share, smooth.as_ref())
    };
    let (mut rows, mut printer, mut head, mut at_least) =
        (Vec::new(), Printer::default(), Ratio::default(), Ratio::one());
    for (value, weight) in law {
        head.add(weight, budget);
        let at_most = share(&head);
        let [chance, from, up_to] = [&share(weight), &at_least, &at_most].map(|fraction| printer.figure(fraction));
        rows.push(Row { value: (*value).clone(), chance, at_least: from, at_most: up_to });
        // What is left of a reduced fraction is reduced.
        at_least = Ratio { numerator: at_most.denominator.as_ibig() - &at_most.numerator, ..at_most };
    }
    Ok(rows)
}

/// The same in floats, with the chance of what the rows leave out.
pub fn float_rows(law: &[(&Value, f64)], accuracy: Accuracy, budget: &Budget) -> Result<(Vec<Row>, f64), Spent> {
    budget.spend(law.len() as u64 * (1 + 3 * printing_work(&0.0)))?;
    let mut tails = vec![0.0; law.len() + 1];
    for (place, (_, weight)) in law.iter().enumerate().rev() {
        tails[place] = tails[place + 1] + weight;
    }
    let lost = accuracy.lost / tails[0];
    let relative = 2.1 * (accuracy.relative + (law.len() + 2) as f64 * f64::EPSILON);
    let share = |weight: f64| figure(&(weight / tails[0]), weight / tails[0] * relative + lost * (1.0 + relative));
    let (mut rows, mut head, mut left) = (Vec::new(), 0.0, lost);
    for (&(value, weight), &tail) in law.iter().zip(&tails) {
        head += weight;
        let mut row = Row { value: value.clone(), chance: share(weight), at_least: share(tail), at_most: share(head) };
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
