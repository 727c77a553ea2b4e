//! The list of experiments.

use crate::experiment::Declaration;

// The posts, each followed by the search that goes beyond it.

// coins

// duel

// metagame

// money

// old-maid

/// Every experiment, in the home page's order.
pub static EXPERIMENTS: &[&Declaration] = &[
    // coins

    // duel

    // metagame

    // money

    // old-maid
];
