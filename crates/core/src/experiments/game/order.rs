//! Sorting by index, so that the wasm holds one sort and not one for each type.

pub use saikoro_language::sorting::order as sorted;

/// The indices below `count`, from the greatest `size` down.
pub fn descending(count: usize, size: &dyn Fn(usize) -> f64) -> Vec<usize> {
    sorted(count, &|one, other| size(other).total_cmp(&size(one)))
}
