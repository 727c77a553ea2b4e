//! The list of experiments.

// coins

// duel and design

#[doc(hidden)]
pub mod metagame;

pub mod money;

mod deck;
mod old_maid;

use crate::experiment::Declaration;

/// Every experiment, in the home page's order.
pub static EXPERIMENTS: &[&Declaration] = &[
    // coins

    // duel

    &metagame::DECLARATION,
    &money::DECLARATION,
    &old_maid::DECLARATION,

    // design

    &deck::DECLARATION,
];
