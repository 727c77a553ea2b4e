//! Sorting by index, so that the wasm holds one sort and not one for each type.

use std::cmp::Ordering;

/// The indices below `count`, sorted by `compare`. Equal ones keep their order.
#[inline(never)]
pub fn sorted(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..count).collect();
    indices.sort_by(|one, other| compare(*one, *other));
    indices
}

/// The indices below `count`, from the greatest `size` down.
pub fn descending(count: usize, size: &dyn Fn(usize) -> f64) -> Vec<usize> {
    sorted(count, &|one, other| size(other).total_cmp(&size(one)))
}
