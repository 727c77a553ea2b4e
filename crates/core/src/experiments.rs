//! The list of experiments.

// coins

// duel and design

// metagame

// money

// old-maid and deck

use crate::experiment::Declaration;

/// Every experiment, in the home page's order.
pub static EXPERIMENTS: &[&Declaration] = &[
    // coins

    // duel

    // metagame

    // money

    // old-maid

    // design

    // deck
];
