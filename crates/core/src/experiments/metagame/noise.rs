//! The linear-noise approximation: how a finite crowd scatters about a stable fixed point.
//!
//! A set's departure from the fixed point is `J` times the last one, plus the luck of its own
//! picks, with covariance `Q`. In the long run its covariance is `Σ = J Σ Jᵀ + Q`.

use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

use super::crowd::Crowd;
use super::simulation::Turnout;

/// The longest gap, in sets, at which usage is compared with itself.
pub const LONGEST_LAG: usize = 16;
/// Each doubles the sets that are summed over.
const DOUBLINGS: usize = 40;

#[derive(Serialize, Deserialize)]
pub struct Noise {
    /// The standard deviation of each die's usage in one set.
    pub spreads: Vec<f64>,
    /// The autocorrelation at each lag from 0, over all dice. Empty where nothing varies.
    pub echoes: Vec<f64>,
}

impl Noise {
    pub fn about(point: &[f64], crowd: &Crowd, turnout: &Turnout) -> Self {
        let jacobian = crowd.jacobian(point);
        let (mut covariance, mut power) = (luck(point, crowd, turnout), jacobian.clone());
        for _ in 0..DOUBLINGS {
            covariance += &(&(&power * &covariance) * &power.transpose());
            power = &power * &power;
        }
        let spreads = diagonal(&covariance).into_iter().map(|variance| libm::sqrt(variance.max(0.0))).collect();
        let total = |covariance: &DMatrix<f64>| diagonal(covariance).iter().sum::<f64>();
        let (variance, mut echoes) = (total(&covariance), Vec::new());
        while variance > 0.0 && echoes.len() <= LONGEST_LAG {
            echoes.push(total(&covariance) / variance);
            covariance = &jacobian * &covariance;
        }
        Self { spreads, echoes }
    }
}

/// `Q`: each pick's own luck, and with an odd count, the luck of who sits out.
fn luck(point: &[f64], crowd: &Crowd, turnout: &Turnout) -> DMatrix<f64> {
    let last = crowd.dice() - 1;
    let players = turnout.players() as f64;
    let groups = turnout.heads.iter().map(|(strategy, heads)| (*heads as f64 / players, crowd.picks(*strategy, point)));
    let groups: Vec<(f64, Vec<f64>)> = groups.collect();
    let mean = |of: &dyn Fn(&[f64]) -> f64| groups.iter().map(|(share, chances)| share * of(chances)).sum::<f64>();
    let (picks, idle) = (turnout.picks() as f64, turnout.idle() as f64);
    DMatrix::from_fn(last, last, |one, other| {
        let both = mean(&|chances| chances[one] * chances[other]);
        let within = f64::from(one == other) * mean(&|chances| chances[one]) - both;
        let between = both - mean(&|chances| chances[one]) * mean(&|chances| chances[other]);
        (picks * within + idle * between) / (picks * picks)
    })
}

/// The entry for each die with itself. The last die moves against all the others together.
fn diagonal(covariance: &DMatrix<f64>) -> Vec<f64> {
    (0..covariance.nrows()).map(|die| covariance[(die, die)]).chain([covariance.as_slice().iter().sum()]).collect()
}
