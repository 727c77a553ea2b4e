//! Where a graph's nodes stand.

use std::f64::consts::{PI, TAU};

use crate::geometry::{Point, distance};

pub struct Places {
    pub nodes: Vec<Point>,
    pub centre: Point,
    /// How far a node reaches across and down from its middle.
    pub reach: Point,
    pub is_round: bool,
}

impl Places {
    /// The share of the way between two nodes' middles that one of them covers, with a little to spare.
    pub fn covered(&self, from: Point, to: Point) -> f64 {
        const SPARE: f64 = 4.0;
        let along = |axis: usize| (self.reach[axis] + SPARE) / (to[axis] - from[axis]).abs();
        if self.is_round { (self.reach[0] + SPARE) / distance(from, to) } else { along(0).min(along(1)) }
    }
}

/// Points on the unit circle. Two stand side by side, and four as a square. Any other ring has one at the top.
pub fn directions(count: usize) -> Vec<Point> {
    let start = if matches!(count, 2 | 4) { -PI / count as f64 } else { 0.0 };
    let turns = (0..count).map(|nth| libm::sincos(start + TAU * nth as f64 / count as f64));
    turns.map(|(sine, cosine)| [sine, -cosine]).collect()
}

/// How far the directions go to the right, up and down.
pub fn extent(directions: &[Point]) -> [f64; 3] {
    [(0, 1.0), (1, -1.0), (1, 1.0)].map(|(axis, sign)| directions.iter().map(|at| at[axis] * sign).fold(0.01, f64::max))
}
