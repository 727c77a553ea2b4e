//! The list of experiments.

mod coins;
mod deck;
mod design;
mod duel;
#[doc(hidden)]
pub mod metagame;
pub mod money;
mod old_maid;

use crate::experiment::Declaration;

/// Every experiment, in the home page's order.
pub static EXPERIMENTS: &[&Declaration] = &[
    &coins::DECLARATION,
    &duel::DECLARATION,
    &metagame::DECLARATION,
    &money::DECLARATION,
    &old_maid::DECLARATION,
    &design::DECLARATION,
    &deck::DECLARATION,
];
