//! One question about the game, parsed.

use std::cell::OnceCell;

use super::film::Window;
use super::lanes::{self, Lanes};
use super::rule::{Balance, GRAINS_PER_COIN, Rule, Share};
use super::theory::Fate;
use super::{survey, zoom};
use crate::fraction::Fraction;
use crate::{Message, Refusal, Values};

const MOST_TRIALS_IN_ALL: u64 = 1_000_000_000_000;
const MOST_PLAYERS_IN_ALL: u64 = 100_000_000;
/// Beyond this many players, quantiles stand in for each one's own line.
pub const MOST_LINES: usize = 12;

pub struct Setup {
    pub seed: u64,
    pub players: usize,
    /// In coins.
    pub start: u64,
    /// In coins; `None` is unlimited.
    pub debt: Option<u64>,
    pub trials: u64,
    pub runs: u64,
    pub rule: Rule,
    /// The share that each keeps under [`Rule::Pool`], exactly.
    pub saving: Fraction,
    /// The tax, exactly.
    pub tax_rate: Fraction,
    pub tax: Option<Share>,
    pub fate: Fate,
    /// The trial from which the equal start is forgotten, if it ever is.
    pub settled_from: Option<u64>,
    /// The trials after which each run is measured. The last is its end.
    pub marks: Vec<u64>,
    /// The stretch that was asked for, which may reach past the run's end.
    pub asked_zoom: Option<Window>,
    pub figures_only: bool,
    lanes: OnceCell<Lanes>,
}

impl Setup {
    pub fn read(values: &Values) -> Result<Self, Refusal> {
        let [players, start, trials, runs] = ["players", "start", "trials", "runs"].map(|name| values.count(name));
        check_runs(runs, MOST_TRIALS_IN_ALL, trials, Message::new("coins.too-many-trials"))?;
        check_runs(runs, MOST_PLAYERS_IN_ALL, players, Message::new("coins.too-many-players"))?;
        let share = |name| values.texts.get(name).map_or(Fraction::ZERO, |_| values.number(name));
        let [saving, bet, tax_rate] = ["saving", "bet", "tax"].map(share);
        let name = values.text("rule");
        let debt = if name == "coin" { values.count_or_word("debt") } else { Some(0) };
        let rule = match name {
            "coin" => Rule::Coin { floor: debt.map_or(Balance::MIN, |debt| -(debt as Balance)) },
            "yard-sale" => Rule::YardSale { bet: Share::new(&bet) },
            _ => Rule::Pool { saving: Share::new(&saving) },
        };
        let fate = match (rule, debt) {
            (_, None) => Fate::Unbounded,
            (_, Some(0)) if start == 0 => Fate::Frozen,
            (Rule::Coin { .. }, Some(debt)) => Fate::AnySplit { debt },
            (Rule::Pool { .. }, _) if saving.is_one() => Fate::Frozen,
            (Rule::YardSale { .. }, _) if bet.is_zero() => Fate::Frozen,
            _ if !tax_rate.is_zero() => Fate::Taxed,
            (Rule::Pool { .. }, _) if saving.is_zero() => Fate::AnyCut,
            (Rule::Pool { .. }, _) => Fate::Hump,
            (Rule::YardSale { .. }, _) => Fate::WinnerTakesAll,
        };
        let mut setup = Self {
            seed: values.seed(),
            players: players as usize,
            start,
            debt,
            trials,
            runs,
            rule,
            saving,
            tax: (!tax_rate.is_zero()).then(|| Share::new(&tax_rate)),
            tax_rate,
            fate,
            settled_from: None,
            marks: Vec::new(),
            asked_zoom: zoom::window(values.text("zoom")),
            figures_only: values.figures_only,
            lanes: OnceCell::new(),
        };
        setup.settled_from = super::theory::settling_time(&setup);
        setup.marks = survey::marks(&setup);
        Ok(setup)
    }

    /// How much of a [`Balance`] makes one coin.
    pub fn coin(&self) -> Balance {
        if matches!(self.rule, Rule::Coin { .. }) { 1 } else { GRAINS_PER_COIN }
    }

    pub fn in_coins(&self, balance: Balance) -> f64 {
        balance as f64 / self.coin() as f64
    }

    pub fn first_balance(&self) -> Balance {
        self.start as Balance * self.coin()
    }

    /// Gini and Lorenz measure shares of a whole, which a debt is not.
    pub fn allows_debt(&self) -> bool {
        self.debt != Some(0)
    }

    pub fn is_crowd(&self) -> bool {
        self.players > MOST_LINES
    }

    pub fn is_settled_at(&self, trial: u64) -> bool {
        self.settled_from.is_some_and(|settled| trial >= settled)
    }

    pub fn whole_run(&self) -> Window {
        Window { from: 0, to: self.trials }
    }

    /// The part of the asked stretch that the run has, unless that is none or all of it.
    pub fn zoom(&self) -> Option<Window> {
        let window = self.asked_zoom.map(|asked| Window { to: asked.to.min(self.trials), ..asked })?;
        (window.from < window.to && window != self.whole_run() && !self.figures_only).then_some(window)
    }

    /// The fast kernel, for the games that fit it.
    pub fn lanes(&self) -> Option<&Lanes> {
        let floor = self.floor_in_lanes()?;
        Some(self.lanes.get_or_init(|| Lanes::new(self.players, floor)))
    }

    pub fn floor_in_lanes(&self) -> Option<Balance> {
        match self.rule {
            Rule::Coin { floor } if self.players <= lanes::MOST_PLAYERS => Some(floor),
            _ => None,
        }
    }
}

fn check_runs(runs: u64, most_in_all: u64, each: u64, cause: Message) -> Result<(), Refusal> {
    let most = most_in_all / each;
    if runs <= most {
        return Ok(());
    }
    Err(Refusal::new(cause.count("limit", most_in_all).count("most", most)).offering(&most.to_string()).at("runs"))
}
