//! The mean square distance of a balance from the start, and how soon it settles.

use super::{Fate, Known, Setup};
use crate::experiments::coins::rule::Rule;
use crate::fraction::{Fraction, ratio, to_float};

/// Where no debt limit is in the way, each trial adds 2(N−1)/N².
pub fn free_variance(setup: &Setup, trials: u64) -> f64 {
    let players = setup.players as f64;
    trials as f64 * 2.0 * (players - 1.0) / (players * players)
}

pub fn variance_after(setup: &Setup, trials: u64) -> Option<Known> {
    let players = setup.players as u64;
    match setup.rule {
        _ if setup.fate == Fate::Frozen => Some(Fraction::ZERO.into()),
        Rule::Coin { .. } if setup.debt.is_none_or(|debt| trials <= setup.start + debt) => {
            Some(ratio(trials * 2 * (players - 1), players * players).into())
        }
        Rule::Pool { .. } => Some(pooled_variance(setup, trials)?.into()),
        Rule::Coin { .. } | Rule::YardSale { .. } => None,
    }
}

/// Each trial closes a fixed share of the gap to the limit, and each tax scales the variance by (1 − tax)².
fn pooled_variance(setup: &Setup, trials: u64) -> Option<f64> {
    let (limit, players) = (to_float(&untaxed_variance_limit(setup)?), setup.players as u64);
    let log_left = libm::log1p(-pooling_rate(setup));
    // The least logarithm keeps a tax of 100% finite.
    let log_taxed = (2.0 * libm::log1p(-to_float(&setup.tax_rate))).max(-1e3);
    let log_round = log_taxed + players as f64 * log_left;
    let closed = |log: f64, times: u64| -libm::expm1(log * times as f64);
    let first_round = limit * closed(log_left, players) * libm::exp(log_taxed);
    let after_rounds = first_round * closed(log_round, trials / players) / closed(log_round, 1);
    Some(after_rounds + (limit - after_rounds) * closed(log_left, trials % players))
}

fn pooling_rate(setup: &Setup) -> f64 {
    let (players, saving) = (setup.players as f64, to_float(&setup.saving));
    let pooled = to_float(&(Fraction::ONE - &setup.saving));
    2.0 * pooled * ((players - 1.0) * (1.0 + 2.0 * saving) + 2.0 + saving) / (3.0 * players * players)
}

pub fn untaxed_variance_limit(setup: &Setup) -> Option<Fraction> {
    let (players, whole) = (setup.players as u64, Fraction::from);
    let mean = setup.start + setup.debt?;
    let winner_takes_all = whole(mean) * whole(mean) * whole(players - 1);
    Some(match setup.rule {
        _ if setup.fate == Fate::Frozen => Fraction::ZERO,
        Rule::Coin { .. } => whole(mean) * whole(mean + 1) * ratio(players - 1, players + 1),
        Rule::Pool { .. } => {
            let saving = &setup.saving;
            winner_takes_all * (Fraction::ONE - saving) / (whole(players + 1) + whole(2 * players - 1) * saving)
        }
        Rule::YardSale { .. } => winner_takes_all,
    })
}

/// The trial from which a run is taken to have forgotten its equal start.
pub fn settling_time(setup: &Setup) -> Option<u64> {
    let trials = match setup.fate {
        Fate::Frozen => 0.0,
        // A multiple of the time in which free wandering would reach the limit's spread. It is
        // larger for many players, whose few rich take long to form.
        Fate::AnySplit { .. } => {
            let multiple = (2.5 * setup.players as f64).min(30.0);
            multiple * to_float(&untaxed_variance_limit(setup)?) / free_variance(setup, 1)
        }
        Fate::AnyCut | Fate::Hump => 12.0 / pooling_rate(setup),
        Fate::Unbounded | Fate::WinnerTakesAll | Fate::Taxed => return None,
    };
    Some(libm::ceil(trials) as u64)
}
