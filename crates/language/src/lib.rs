//! The language in which a visitor writes a game of chance.
//!
//! This crate serves Saikoro's core and page. It promises no stable interface.
#![doc(hidden)]

pub mod dice;
pub mod limits;
mod mistake;
mod number;
pub mod policy;
pub mod program;
pub mod value;

pub use self::mistake::{Arg, Mistake, Offer, Problem, Span};
pub use self::number::Number;
pub use self::policy::Policy;
pub use self::program::Program;
pub use self::value::{List, Value};
