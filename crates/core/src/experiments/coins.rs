//! Does a fair game make people unequal? Two dice name a giver and a receiver, over and over.

mod charts;
mod figures;
mod film;
mod findings;
mod game;
mod histogram;
mod lanes;
mod lead;
mod path;
mod rule;
mod setup;
mod survey;
mod tables;
mod tally;
#[cfg(test)]
mod tests;
mod theory;
mod throws;
mod walk;
mod zoom;

use self::game::{Game, State};
use self::setup::Setup;
use self::tally::{Outcome, Tally, Task};
use crate::experiment::{Declaration, Experiment, Preset, TraceSink, prepare};
use crate::param::{Kind, Range, Role, Syntax};
use crate::report::Findings;
use crate::{Param, Refusal, Values};

const MOST_TRIALS: u64 = 10_000_000_000;
const UNLIMITED: &[&str] = &["unlimited", "inf", "infinite", "infinity", "∞", "無制限", "無限"];
const ZOOM: Syntax = Syntax { tidy: zoom::tidy, repeated: false };

pub static DECLARATION: Declaration = Declaration {
    name: "coins",
    params: &[
        Param::new("players", Range::count(2, 10_000).log(2.0, 1000.0), "6"),
        Param::new("start", Range::count(0, 1_000_000).linear(0.0, 200.0, 1.0), "100"),
        Param::new("debt", Range::count(0, 1_000_000_000).or_word(UNLIMITED).linear(0.0, 200.0, 1.0), "0")
            .when(|values| values.text("rule") == "coin"),
        Param::new("trials", Range::count(1, MOST_TRIALS).log(10.0, 1e8), "1000000"),
        Param::new("rule", Kind::Choice(&["coin", "split", "saving", "yard-sale"]), "coin"),
        Param::new("saving", Range::share(0, 1).linear(0.0, 0.95, 0.05), "0.5")
            .when(|values| values.text("rule") == "saving"),
        Param::new("bet", Range::share(0, 1).linear(0.01, 1.0, 0.01), "0.2")
            .when(|values| values.text("rule") == "yard-sale"),
        Param::new("tax", Range::share(0, 1).linear(0.0, 0.2, 0.005), "0").when(|values| values.text("rule") != "coin"),
        Param::new("runs", Range::count(1, 100_000).log(1.0, 1000.0), "20").role(Role::More),
        Param::new("zoom", Kind::Text(ZOOM), zoom::WHOLE_RUN).role(Role::View),
    ],
    presets: &[
        post("ten-trials", "start=0&debt=unlimited&trials=10"),
        post("ten-thousand", "start=0&debt=unlimited&trials=10000"),
        post("long-reign", "seed=22&start=0&debt=unlimited"),
        post("no-debt", "start=100&debt=0"),
        further(
            "reigns",
            "sweep=trials:10000,30000,100000,300000,1000000,3000000&plot=leader-changes,top-share&versus=debt:unlimited",
        ),
        further("crowd", "players=1000&start=10&trials=2000000&runs=10"),
        further("split", "rule=split&players=1000&trials=30000"),
        further("saving", "rule=saving&players=1000&trials=30000"),
        further("yard-sale", "rule=yard-sale&trials=5000&runs=200"),
        further("taxed", "rule=yard-sale&players=100&trials=50000&tax=0.02&versus=tax:0"),
    ],
    traces: true,
    borrows: &[],
    prepare: prepare::<Setup>,
};

const fn post(name: &'static str, fragment: &'static str) -> Preset {
    Preset { group: "post", name, fragment }
}

const fn further(name: &'static str, fragment: &'static str) -> Preset {
    Preset { group: "further", name, fragment }
}

impl Experiment for Setup {
    type Task = Task;
    type Outcome = Outcome;
    type Tally = Tally;

    fn new(values: &Values) -> Result<Self, Refusal> {
        Self::read(values)
    }

    fn tally(&self) -> Tally {
        Tally::new(self)
    }

    fn next_task(&self, tally: &mut Tally) -> Option<Task> {
        tally.next_task(self)
    }

    fn work(&self, task: Task) -> Outcome {
        task.work(self)
    }

    fn absorb(&self, tally: &mut Tally, outcome: Outcome) {
        tally.absorb(self, outcome);
    }

    fn progress(&self, tally: &Tally) -> f64 {
        tally.progress(self)
    }

    fn findings(&self, tally: &Tally) -> Findings {
        findings::findings(self, tally)
    }

    fn inherit(&self, earlier: Tally) -> Tally {
        earlier.without_zoom()
    }

    fn trace(&self, sink: TraceSink) {
        let mut game = Game::resume(self, 0, State::new(self));
        let mut coins = Vec::new();
        for trial in 1..=self.trials {
            game.advance(trial);
            coins.clear();
            coins.extend(game.state.balances.iter().map(|balance| self.in_coins(*balance)));
            if sink(trial, &coins).is_break() {
                return;
            }
        }
    }
}
