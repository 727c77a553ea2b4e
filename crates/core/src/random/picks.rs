//! Weighted picks, counted by comparing many random words with each option's edge.

use super::Stream;
use std::array;
use wide::i32x4;

/// Picks made in one pass over the options: eight registers of four.
const BATCH: u64 = 32;
/// The number of different words.
const WORDS: f64 = (1u64 << 32) as f64;

/// Where one option's share of the words ends, and how many picks fell short of that.
struct Edge {
    at: i32x4,
    short: i32x4,
}

impl Stream {
    /// Makes `picks` separate picks, each taking an option with a chance proportional to its
    /// weight, and adds to `counts` how often each was taken. Weights are finite, not negative and
    /// not all zero. Chances are rounded to multiples of 2⁻³², so a weight of zero is never taken.
    /// Pays off from 32 picks, and is at full speed from about 1,000.
    pub(crate) fn count_picks(&mut self, weights: &[f64], mut picks: u64, counts: &mut [u64]) {
        debug_assert_eq!(weights.len(), counts.len());
        let mut edges = edges(weights);
        while picks > 0 {
            // Few enough that a lane's count cannot overflow.
            let now = picks.min(1 << 30);
            self.compare(now, &mut edges);
            let mut before = 0;
            for (edge, count) in edges.iter_mut().zip(&mut *counts) {
                let short = std::mem::take(&mut edge.short).reduce_add() as u64;
                *count += short - before;
                before = short;
            }
            counts[edges.len()] += now - before;
            picks -= now;
        }
    }

    fn compare(&mut self, picks: u64, edges: &mut [Edge]) {
        let mut lanes = self.lanes;
        for _ in 0..picks / BATCH {
            let mut words = [i32x4::ZERO; 8];
            for four in &mut words {
                *four = lanes.next().cast_signed();
            }
            for edge in &mut *edges {
                for four in words {
                    // A true comparison is −1.
                    edge.short -= four.simd_lt(edge.at);
                }
            }
        }
        for first in (0..(picks % BATCH) as i32).step_by(4) {
            let numbers = i32x4::from_array(array::from_fn(|lane| first + lane as i32));
            let wanted = numbers.simd_lt(i32x4::splat((picks % BATCH) as i32));
            let four = lanes.next().cast_signed();
            for edge in &mut *edges {
                edge.short -= four.simd_lt(edge.at) & wanted;
            }
        }
        self.lanes = lanes;
    }
}

/// The edges of the options before the one whose share reaches the last word.
fn edges(weights: &[f64]) -> Vec<Edge> {
    let total: f64 = weights.iter().sum();
    debug_assert!(total > 0.0 && total.is_finite());
    let mut edges = Vec::with_capacity(weights.len());
    let mut sum = 0.0;
    for weight in &weights[..weights.len() - 1] {
        sum += weight;
        let words = (sum / total * WORDS + 0.5) as i64;
        let Ok(at) = i32::try_from(words + i64::from(i32::MIN)) else {
            break;
        };
        edges.push(Edge { at: i32x4::splat(at), short: i32x4::ZERO });
    }
    edges
}
