//! Sums of independent values.

use super::law::{Law, Mixture, Outcome, Stop, work};
use crate::solver::budget::Budget;
use crate::solver::dice::{self, Weighted, Weights};
use crate::value::{Function, Operator};

/// Adds two independent numbers if `sums`, and else joins two lists.
pub fn added(left: &Law, right: &Law, sums: bool, in_order: bool, budget: &Budget) -> Result<Outcome, Stop> {
    budget.afford(20 * left.outcomes.len() as u64 * right.outcomes.len() as u64)?;
    let mut mixture = Mixture::new(budget);
    for (part, share) in &right.outcomes {
        let part = if sums { part.number()?.into() } else { part.clone() };
        for (so_far, weight) in &left.outcomes {
            let mut sum = Operator::Add.apply(so_far, &part)?;
            if !sums && !in_order {
                sum = Function::Sorted.apply(&[sum])?;
            }
            budget.charge(4 + 2 * work(&sum));
            mixture.add(Outcome::Sure(sum), &(weight * share))?;
        }
    }
    Ok(mixture.finish(&(&left.total * &right.total)))
}

/// The sum of independent numbers with one law.
pub fn repeated(law: &Law, count: u32, budget: &Budget) -> Result<Outcome, Stop> {
    let mut scores = Weights::new();
    for (value, weight) in &law.outcomes {
        scores.push((value.number()?, weight.clone()));
    }
    let weights = dice::kept_sum(&scores, count, count, budget)?;
    Ok(Weighted { weights, total: law.total.pow(count as usize) }.into())
}
