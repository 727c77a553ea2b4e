//! The experiments. Each declares itself, and the registry lists them.

pub mod coins;
pub mod deck;
pub mod design;
pub mod duel;
pub mod game;
pub mod metagame;
pub mod money;
pub mod old_maid;
mod onward;
