//! One sort for all that concerns games, as each further instance would cost visitors kilobytes.

use std::cmp::Ordering;

/// The numbers below `count`, in the order that `compare` gives them. Ties stay in order.
#[inline(never)]
pub fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    order
}
