//! Which die does a crowd settle on, when each player answers what the crowd picked last time?

mod charts;
mod crowd;
mod estimates;
mod findings;
mod fixed_point;
mod game;
mod limit;
mod mix;
mod nash;
mod noise;
mod path;
mod presets;
mod record;
mod simulation;
mod spectrum;
mod strategy;
#[cfg(test)]
mod tests;
mod theory;
mod verdict;
mod work;

use std::cell::OnceCell;

use self::crowd::{Crowd, Habits};
use self::game::Game;
pub use self::mix::Mix;
use self::record::Schedule;
use self::simulation::Turnout;
pub use self::strategy::Strategy;
use crate::dice::{self, DiceSet, MOST_ROLLS, STEP_BUDGET};
use crate::experiment::{Declaration, prepare};
use crate::fraction::to_float;
use crate::input::Source;
use crate::param::{Kind, Range, Role, Syntax};
use crate::{Message, Param, Refusal, Values};

const MOST_PICKS_A_SET: u64 = 100_000_000;
const MOST_PICKS: u64 = 1_000_000_000_000;
const EFRON: &str = "0,0,4,4,4,4\n3,3,3,3,3,3\n2,2,2,2,6,6\n1,1,1,5,5,5";
const MIX: Syntax = Syntax { tidy: |text, source| Mix::read(text, source).map(|mix| mix.write()), repeated: false };
/// It applies only where somebody chooses by logit, but the table of all strategies needs one regardless.
const USUAL_SHARPNESS: f64 = 4.0;

pub static DECLARATION: Declaration = Declaration {
    name: "metagame",
    params: &[
        Param::new("strategy", Kind::Text(MIX), "win"),
        Param::new("sharpness", Range::share(0, 200).linear(0.0, 20.0, 0.5), "4")
            .when(|values| values.text("strategy").contains(Strategy::Logit.name())),
        Param::new("players", Range::count(2, 1_000_000).log(2.0, 10_000.0), "200"),
        Param::new("sets", Range::count(1, 100_000_000).log(10.0, 10_000.0), "100"),
        Param::new("die", dice::KIND, EFRON).role(Role::More),
        Param::new("rolls", Range::count(1, MOST_ROLLS as u64).linear(1.0, 10.0, 1.0), "1").role(Role::More),
        Param::new("rounds", Range::count(1, 10_000).log(1.0, 100.0), "10").role(Role::More),
        Param::new("smoothing", Range::share(0, 10_000).linear(0.0, 10.0, 0.1), "1").role(Role::More),
    ],
    presets: presets::PRESETS,
    traces: false,
    borrows: &[],
    prepare: prepare::<Metagame>,
};

struct Metagame {
    values: Values,
    seed: u64,
    set: DiceSet,
    rolls: u32,
    mix: Mix,
    habits: Habits,
    turnout: Turnout,
    schedule: Schedule,
    /// The odds between the dice are within reach. Otherwise they are sampled.
    is_exact: bool,
    figures_only: bool,
    game: OnceCell<Game>,
}

impl Metagame {
    fn read(values: &Values) -> Result<Self, Refusal> {
        let mix = Mix::read(values.text("strategy"), Source::Shared)?;
        let mut turnout = Turnout { heads: mix.heads(values.count("players")), rounds: values.count("rounds") };
        turnout.heads.retain(|(_, heads)| *heads > 0);
        let sets = values.count("sets");
        let picks = turnout.players() * turnout.rounds;
        if picks > MOST_PICKS_A_SET {
            return Err(too_many(Message::new("metagame.limit.set"), picks, MOST_PICKS_A_SET).at("rounds"));
        }
        if picks * sets > MOST_PICKS {
            return Err(too_many(Message::new("metagame.limit.run"), picks * sets, MOST_PICKS).at("sets"));
        }
        let (set, rolls) = (DiceSet::read(values.text("die")), values.count("rolls") as u32);
        let number = |name| to_float(&values.number(name));
        let sharpness = values.texts.get("sharpness").map_or(USUAL_SHARPNESS, |_| number("sharpness"));
        Ok(Self {
            values: values.clone(),
            seed: values.seed(),
            is_exact: set.steps(rolls) <= STEP_BUDGET,
            set,
            rolls,
            mix,
            habits: Habits { smoothing: number("smoothing"), sharpness },
            turnout,
            schedule: Schedule { sets },
            figures_only: values.figures_only,
            game: OnceCell::new(),
        })
    }

    fn game(&self) -> &Game {
        self.game.get_or_init(|| match self.is_exact {
            true => Game::new(self.set.all_odds(self.rolls)),
            false => Game::sampled(&self.set, self.rolls, self.seed),
        })
    }

    fn crowd(&self, mix: &Mix) -> Crowd<'_> {
        let mut shares = mix.shares();
        shares.retain(|(_, share)| *share > 0.0);
        Crowd { game: self.game(), habits: self.habits, shares }
    }
}

fn too_many(cause: Message, count: u64, most: u64) -> Refusal {
    Refusal::new(cause.count("count", count).count("most", most))
}
