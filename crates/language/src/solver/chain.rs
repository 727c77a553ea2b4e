//! Markov chains and decision processes as plain graphs. Nothing here knows the language.

pub mod arrivals;
pub mod elimination;
pub mod ending;
pub mod graph;
pub mod groups;
pub mod optimum;
pub mod totals;
pub mod weight;
