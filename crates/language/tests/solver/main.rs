//! The exact solver, against known values, plain enumeration and every policy.

mod corners;
mod examples;
mod solving;
