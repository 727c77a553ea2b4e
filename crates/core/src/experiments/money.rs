//! Money dice: with several stakes waiting, should she throw once on their sum, or once on each?

mod advice;
mod backward;
mod budget;
mod charts;
mod faces;
mod figures;
mod formulas;
mod forward;
mod game;
mod job;
mod kernel;
mod laws;
mod map;
mod paste;
mod policy;
mod stakes;
#[cfg(test)]
mod tests;
mod verdict;
mod worth;

pub use self::faces::{BUST, NAMED_DICE};
use crate::Param;
use crate::experiment::{Declaration, Preset, prepare};
use crate::param::{Kind, Range, Syntax};

const NAME: &str = "money";
/// The range of savings, target and each stake, in yen.
const YEN: Range = Range::amount(0, 1_000_000_000_000);

/// The experiment `money`.
pub static DECLARATION: Declaration = Declaration {
    name: NAME,
    params: &[
        Param::new("faces", Kind::Text(Syntax { tidy: faces::tidy, repeated: false }), faces::SHIKOKU),
        Param::new("savings", YEN.linear(0.0, 30_000.0, 500.0), "0"),
        Param::new("stakes", Kind::Text(Syntax { tidy: stakes::tidy, repeated: false }), "2000,1000"),
        Param::new("target", YEN.linear(0.0, 30_000.0, 500.0), "7500"),
        Param::new("days", Range::count(1, 100).linear(1.0, 14.0, 1.0), "1"),
        Param::new("trials", Range::count(1, 10_000_000_000).log(10.0, 1e9), "100000"),
    ],
    presets: &[
        post("kansai", "faces=0.1,1,1,1,1,10&target=3000"),
        post("kansai-inn", "faces=0.1,1,1,1,1,10"),
        post("shikoku", "savings=10000"),
        post("one-payout", "stakes=3000,3000&target=3000"),
        post("runaway", "faces=bust,0.1,0.1,1,1,10&target=3000"),
        post("inn", "target=7500"),
        post("low-target", "target=3000"),
        further("three-stakes", "stakes=3000,3000,3000&target=6000"),
        further("four-stakes", "faces=bust,0.1,0.1,1,1,10&savings=2000&stakes=3000,1000,4000,2000"),
        further("trip", "faces=bust,0.1,0.1,1,1,10&savings=4000&stakes=3000,3000,2000&days=4"),
    ],
    traces: false,
    borrows: &[],
    prepare: prepare::<job::MoneyDice>,
};

const fn post(name: &'static str, fragment: &'static str) -> Preset {
    Preset { group: "post", name, fragment }
}

const fn further(name: &'static str, fragment: &'static str) -> Preset {
    Preset { group: "further", name, fragment }
}
