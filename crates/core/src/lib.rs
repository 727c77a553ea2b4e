//! Games of chance, simulated and solved exactly. A link is a question, and a report is its answer.
//!
//! ```
//! let report = saikoro_core::answer("duel/#rolls=2", 0).unwrap();
//! let win = report.figure("win.A.B").unwrap();
//! assert_eq!(win.exact.as_deref(), Some("13/27"));
//! ```
//!
//! The items documented here keep working in later releases. Hidden ones serve Saikoro's other
//! crates, and may change.

mod blocks;
mod experiments;
mod message;
mod random;
mod refusal;
mod stats;
#[cfg(test)]
mod testing;
mod unrolled;
mod values;

#[doc(hidden)]
pub mod dice;
#[doc(hidden)]
pub mod experiment;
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
pub mod report;
#[doc(hidden)]
pub mod run;

#[doc(hidden)]
pub use self::experiments::{metagame, money};
pub use self::message::{Arg, Message};
pub use self::refusal::Refusal;
#[doc(inline)]
pub use self::report::{Figure, Keyed, Report};
#[doc(hidden)]
pub use self::{experiments::EXPERIMENTS, param::Param, values::Values};

/// Answers a link, whole or from the experiment's name on, on this thread.
///
/// `fresh_seed` is used only where the link says `seed=new`.
///
/// # Errors
/// One refusal for each field that is unreadable or past its limit.
pub fn answer(link: &str, fresh_seed: u64) -> Result<Report, Vec<Refusal>> {
    question::Question::read(link, fresh_seed).map(|question| run::Run::new(question).finish())
}
