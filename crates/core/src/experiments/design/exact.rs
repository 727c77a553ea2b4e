//! The methods that prove what they find, within a budget of steps.

pub mod counter;
pub mod enumeration;
pub mod lattice;
