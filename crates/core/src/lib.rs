//! Games of chance, simulated and solved exactly. A link is a question, and a report is its answer.
//!
//! ```
//! let report = saikoro_core::answer("duel/#rolls=2", 0).unwrap();
//! let win = report.figure("win.A.B").unwrap();
//! assert_eq!(win.exact.as_deref(), Some("13/27"));
//! assert!(report.figures().any(|(key, _)| key == "win.B.C"));
//!
//! let refusals = saikoro_core::answer("duel/#rolls=0", 0).unwrap_err();
//! assert_eq!(refusals[0].field, "rolls");
//! assert!(refusals[0].to_string().ends_with("“0” is out of range. It takes a whole number from 1 to 100."));
//! ```
//!
//! The items documented here keep working in later releases. Hidden ones serve Saikoro's other
//! crates, and may change.

mod blocks;
mod random;
mod refusal;
mod stats;
#[cfg(test)]
mod testing;
mod unrolled;
mod values;

#[doc(hidden)]
pub mod common;
#[doc(hidden)]
pub mod dice;
#[doc(hidden)]
pub mod experiment;
#[doc(hidden)]
pub mod experiments;
#[doc(hidden)]
pub mod export;
#[doc(hidden)]
pub mod fraction;
#[doc(hidden)]
pub mod input;
#[doc(hidden)]
pub mod link;
#[doc(hidden)]
pub mod param;
#[doc(hidden)]
pub mod question;
#[doc(hidden)]
pub mod registry;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod run;

#[doc(inline)]
pub use saikoro_text::{Arg, Keyed, Message};

pub use self::refusal::{Refusal, Span};
#[doc(inline)]
pub use self::registry::answer;
#[doc(inline)]
pub use self::report::{Figure, Report};
#[doc(hidden)]
pub use self::{param::Param, values::Values};
