//! All that has come back so far.

use super::exact::Theory;
use super::exact::limit::Limit;
use super::record::Record;
use crate::report::Exact;

/// The run that is drawn and whose means are reported. The others only show how much such means vary.
pub const SHOWN: usize = 0;

pub struct Results {
    pub runs: Vec<Record>,
    pub theory: Option<Theory>,
    /// Each die's range. `Some(None)` is out of reach.
    pub nash: Option<Option<Vec<[Exact; 2]>>>,
    /// The limit of each strategy on its own, in their order.
    pub strategy_limits: Vec<Limit>,
}

impl Results {
    pub fn shown(&self) -> &Record {
        &self.runs[SHOWN]
    }

    /// Empty where the shown run is long enough to give its own standard error.
    pub fn further_runs(&self) -> &[Record] {
        &self.runs[SHOWN + 1..]
    }
}
