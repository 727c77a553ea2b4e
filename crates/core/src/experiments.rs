//! The list of experiments.

// coins

// duel and design

// metagame

pub mod money;

// old-maid and deck

use crate::experiment::Declaration;

/// Every experiment, in the home page's order.
pub static EXPERIMENTS: &[&Declaration] = &[
    // coins

    // duel

    // metagame
    &money::DECLARATION,
    // old-maid

    // design

    // deck
];
