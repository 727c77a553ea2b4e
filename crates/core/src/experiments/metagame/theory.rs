//! All that theory says about the crowd that was asked for.

use serde::{Deserialize, Serialize};

use super::crowd::{Crowd, PERCENT};
use super::limit::{self, Limit, Stability};
use super::noise::Noise;
use super::path::Path;
use super::simulation::Turnout;
use crate::stats::Z_95;

/// A batch is taken as independent of the next once it is this many relaxation times long.
const RELAXATIONS: f64 = 12.0;
/// The batch length where the linear picture can't say how long the crowd remembers.
const LONG_MEMORY: u64 = 50_000;

#[derive(Serialize, Deserialize)]
pub struct Theory {
    pub limit: Limit,
    pub path: Path,
    pub path_is_whole: bool,
    /// Only about a stable fixed point.
    pub noise: Option<Noise>,
    /// The scatter is about as large as some die's presence, so the response is far from linear across it.
    pub noise_is_rough: bool,
}

impl Theory {
    pub fn of(crowd: &Crowd, turnout: &Turnout, sets: u64) -> Self {
        let limit = Limit::of(crowd);
        let (path, path_is_whole) = limit::path(crowd, sets);
        let stable = limit.point().filter(|point| point.stability() == Some(Stability::Stable));
        let noise = stable.map(|point| Noise::about(&point.usage, crowd, turnout));
        let noise_is_rough = stable.zip(noise.as_ref()).is_some_and(|(point, noise)| {
            let presences = point.usage.iter().map(|usage| usage + crowd.habits.smoothing / PERCENT);
            presences.zip(&noise.spreads).any(|(presence, spread)| Z_95 * spread > presence)
        });
        Self { limit, path, path_is_whole, noise, noise_is_rough }
    }

    /// How many sets make a batch that is as good as independent of the next. With several fixed
    /// points, one run may never show the others.
    pub fn memory(&self) -> u64 {
        match &self.limit.points[..] {
            [point] => match point.radius() {
                Some(radius) if point.is_reached && self.noise.is_some() && !self.noise_is_rough => {
                    LONG_MEMORY.min((RELAXATIONS / (1.0 - radius)) as u64)
                }
                _ => LONG_MEMORY,
            },
            _ => u64::MAX,
        }
    }

    /// The range in which 95% of sets should have a die's usage.
    pub fn band(&self, die: usize) -> Option<[f64; 2]> {
        let (centre, reach) = (self.limit.point()?.usage[die], Z_95 * self.noise.as_ref()?.spreads[die]);
        Some([(centre - reach).max(0.0), (centre + reach).min(1.0)])
    }
}
