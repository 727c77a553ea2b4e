//! `design`: searches for the strongest cycle of dice, or for the best die against given ones.

mod annealing;
mod brief;
mod census;
mod counter;
mod findings;
mod lattice;
mod search;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::brief::{Brief, Faces, MOST_FACES, MOST_PIPS};
use self::counter::{Answer, Counter};
use self::search::{Attempt, Learnt, Search};
use crate::dice;
use crate::experiment::{Declaration, Experiment, Preset, prepare};
use crate::param::{Kind, Range, Role};
use crate::report::Findings;
use crate::{Param, Refusal, Values};

pub static DECLARATION: Declaration = Declaration {
    name: "design",
    params: &[
        Param::new("goal", Kind::Choice(&["cycle", "counter"]), "cycle"),
        Param::new("dice", Range::count(3, 6).linear(3.0, 6.0, 1.0), "3").when(is_cycle),
        Param::new("die", dice::ONE_OR_MORE, "3,3,5,5,7,7\n2,2,4,4,9,9\n1,1,6,6,8,8").when(is_counter),
        Param::new("faces", Range::count(3, MOST_FACES as u64).linear(3.0, 12.0, 1.0), "6"),
        Param::new("total", Range::count(0, 1_200).linear(6.0, 72.0, 1.0), "30").when(is_counter),
        Param::new("pips", Range::count(1, MOST_PIPS as u64).or_word(&["auto", "自動"]).linear(3.0, 36.0, 1.0), "auto"),
        Param::new("lowest", Kind::Choice(&["1", "0"]), "1").role(Role::More).when(is_counter),
        Param::new("sums", Kind::Choice(&["any", "equal"]), "any").role(Role::More).when(is_cycle),
        Param::new("numbers", Kind::Choice(&["any", "unshared"]), "any").role(Role::More).when(is_cycle),
        Param::new("twice", Kind::Choice(&["any", "reverse"]), "any").role(Role::More).when(is_cycle),
    ],
    presets: &[
        Preset { group: "cycles", name: "three", fragment: "dice=3" },
        Preset { group: "cycles", name: "four", fragment: "dice=4" },
        Preset { group: "cycles", name: "fair", fragment: "dice=4&sums=equal&numbers=unshared" },
        Preset { group: "cycles", name: "reversing", fragment: "dice=4&twice=reverse" },
        Preset { group: "cycles", name: "ordinary", fragment: "pips=6" },
        Preset { group: "counters", name: "magic", fragment: "goal=counter" },
        Preset { group: "counters", name: "blank", fragment: "goal=counter&die=d6&total=21&lowest=0" },
    ],
    traces: false,
    borrows: &["duel"],
    prepare: prepare::<Design>,
};

fn is_counter(values: &Values) -> bool {
    values.text("goal") == "counter"
}

fn is_cycle(values: &Values) -> bool {
    !is_counter(values)
}

enum Design {
    Cycle { brief: Brief, seed: u64 },
    Counter(Counter),
}

#[derive(Serialize, Deserialize)]
enum Task {
    Cycle(Attempt),
    Counter,
}

#[derive(Serialize, Deserialize)]
enum Outcome {
    Cycle(Learnt),
    Counter(Answer),
}

enum Tally {
    Cycle(Search),
    Counter { asked: bool, answer: Option<Answer> },
}

impl Experiment for Design {
    type Task = Task;
    type Outcome = Outcome;
    type Tally = Tally;

    fn new(values: &Values) -> Result<Self, Refusal> {
        if is_counter(values) {
            return Counter::new(values).map(Self::Counter);
        }
        Ok(Self::Cycle { brief: Brief::new(values), seed: values.seed() })
    }

    fn tally(&self) -> Tally {
        match self {
            Self::Cycle { brief, .. } => Tally::Cycle(Search::new(*brief)),
            Self::Counter(_) => Tally::Counter { asked: false, answer: None },
        }
    }

    fn next_task(&self, tally: &mut Tally) -> Option<Task> {
        match tally {
            Tally::Cycle(search) => search.next_attempt().map(Task::Cycle),
            Tally::Counter { asked, .. } => (!std::mem::replace(asked, true)).then_some(Task::Counter),
        }
    }

    fn work(&self, task: Task) -> Outcome {
        match (self, task) {
            (Self::Cycle { brief, seed }, Task::Cycle(attempt)) => Outcome::Cycle(attempt.make(brief, *seed)),
            (Self::Counter(counter), Task::Counter) => Outcome::Counter(counter.solve()),
            _ => unreachable!("a task has its question's goal"),
        }
    }

    fn absorb(&self, tally: &mut Tally, outcome: Outcome) {
        match (tally, outcome) {
            (Tally::Cycle(search), Outcome::Cycle(learnt)) => search.learn(learnt),
            (Tally::Counter { answer, .. }, Outcome::Counter(found)) => *answer = Some(found),
            _ => unreachable!("an outcome has its question's goal"),
        }
    }

    fn progress(&self, tally: &Tally) -> f64 {
        match tally {
            Tally::Cycle(search) => search.progress(),
            Tally::Counter { answer, .. } => answer.as_ref().map_or(0.0, |_| 1.0),
        }
    }

    fn findings(&self, tally: &Tally) -> Findings {
        match (self, tally) {
            (_, Tally::Cycle(search)) => findings::of_cycle(search),
            (Self::Counter(counter), Tally::Counter { answer, .. }) => findings::of_counter(counter, answer.as_ref()),
            _ => unreachable!("a tally has its question's goal"),
        }
    }
}

/// A designed die as a line of the parameter `die`.
fn spelt(faces: &Faces) -> String {
    let mut sorted = faces.clone();
    sorted.sort_unstable();
    sorted.iter().map(u8::to_string).collect::<Vec<_>>().join(",")
}
