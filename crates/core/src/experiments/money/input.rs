//! The faces and the stakes, as people type and paste them.

pub mod faces;
mod paste;
pub mod stakes;
