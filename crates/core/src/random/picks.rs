//! Weighted picks, counted by comparing many random 16-bit numbers with each option's edge.
//!
//! Each option gets the whole numbers that its chance covers. The few numbers left over stand for
//! the fractions that were cut off, and a pick that lands on one is made again among those fractions.

use super::Stream;
use crate::unrolled::eight_times;
use std::array;
use wide::{bytemuck::cast, i16x8};

const LANES: u64 = 8;
/// Picks made in one pass over the options: eight registers.
const BATCH: u64 = 8 * LANES;
/// The number of different draws.
const DRAWS: f64 = (1 << 16) as f64;

/// Where one option's share of the draws ends, and how many picks fell short of that.
struct Edge {
    at: i16x8,
    short: i16x8,
}

impl Stream {
    /// Makes `picks` separate picks, each taking an option with a chance proportional to its
    /// weight, and adds to `counts` how often each was taken. Weights are finite, not negative and
    /// not all zero, and there are far fewer than 65,536. A weight of zero is never taken.
    /// Pays off from 32 picks, and is at full speed from about 1,000.
    pub(crate) fn count_picks(&mut self, weights: &[f64], mut picks: u64, counts: &mut [u64]) {
        debug_assert_eq!(weights.len(), counts.len());
        let total: f64 = weights.iter().sum();
        debug_assert!(total > 0.0 && total.is_finite());
        let draws = weights.iter().map(|weight| weight / total * DRAWS);
        let mut edges = edges(draws.clone());
        let mut beyond = 0;
        while picks > 0 {
            // Few enough that a lane's count cannot overflow.
            let now = picks.min(LANES << 14);
            self.compare(now, &mut edges);
            let mut before = 0;
            for (edge, count) in edges.iter_mut().zip(&mut *counts) {
                let short = std::mem::take(&mut edge.short).dot(i16x8::ONE).reduce_add() as u64;
                *count += short - before;
                before = short;
            }
            beyond += now - before;
            picks -= now;
        }
        match counts.get_mut(edges.len()) {
            Some(last) => *last += beyond,
            None if beyond == 0 => {}
            None => self.count_picks(&draws.map(f64::fract).collect::<Vec<_>>(), beyond, counts),
        }
    }

    fn compare(&mut self, picks: u64, edges: &mut [Edge]) {
        let mut lanes = self.lanes;
        for _ in 0..picks / BATCH {
            let mut draws = [i16x8::ZERO; 8];
            eight_times!(register => draws[register] = cast(lanes.next()));
            for Edge { at, short } in &mut *edges {
                // A true comparison is −1.
                eight_times!(register => *short -= draws[register].simd_lt(*at));
            }
        }
        for first in (0..(picks % BATCH) as i16).step_by(LANES as usize) {
            let numbers = i16x8::from_array(array::from_fn(|lane| first + lane as i16));
            let wanted = numbers.simd_lt(i16x8::splat((picks % BATCH) as i16));
            let eight: i16x8 = cast(lanes.next());
            for edge in &mut *edges {
                edge.short -= eight.simd_lt(edge.at) & wanted;
            }
        }
        self.lanes = lanes;
    }
}

/// The edge of each option. Where no draw is left over, they stop before the option that has the last one.
fn edges(draws: impl ExactSizeIterator<Item = f64>) -> Vec<Edge> {
    let mut edges = Vec::with_capacity(draws.len());
    let mut end = i32::from(i16::MIN);
    for draws in draws {
        end += draws as i32;
        let Ok(at) = i16::try_from(end) else {
            break;
        };
        edges.push(Edge { at: i16x8::splat(at), short: i16x8::ZERO });
    }
    edges
}
