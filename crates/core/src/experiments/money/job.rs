//! Cuts a question into tasks, and gathers what they find.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use super::advice::Advice;
use super::backward::{self, MOST_STAKES_TO_GROUP, Solution};
use super::budget::Budget;
use super::formulas::{self, Formulas};
use super::forward::{self, Walk};
use super::game::Game;
use super::kernel::{self, Kernel, Sample};
use super::laws::{Marks, Outlook};
use super::policy::{Goal, Plan, Policy, Venture};
use super::{charts, figures, verdict};
use crate::blocks::{Block, Blocks};
use crate::experiment::Experiment;
use crate::random::Stream;
use crate::report::{Exact, Findings};
use crate::{Message, Refusal, Values};

/// The limit on trials × stakes × days.
const MOST_THROWS: u64 = 1_000_000_000_000;

pub struct MoneyDice {
    /// The joined game, and the game as it was given.
    games: [Game; 2],
    seed: u64,
    trials: u64,
    figures_only: bool,
    marks: OnceCell<Marks>,
    /// For each goal. A worker needs the policy before it can simulate it.
    best: [OnceCell<Option<Solution>>; 3],
}

#[derive(Serialize, Deserialize)]
pub enum Task {
    Simulate(Venture, Block),
    Solve(Venture),
    Formulas,
    Outlooks,
    Grouping,
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Simulated(Venture, Sample),
    Solved(Venture, Theory),
    Formulas(Box<DayFormulas>),
    Outlooks(Option<Box<[Outlook; 2]>>),
    Grouping(Option<Exact>),
}

/// What theory says of one venture.
#[derive(Default, Serialize, Deserialize)]
pub struct Theory {
    /// `None` where it is past the budget.
    pub exact: Option<Exact>,
    /// The chance of a bed on each night, if that is within the budget.
    pub nights: Vec<f64>,
    pub advice: Advice,
}

#[derive(Serialize, Deserialize)]
pub struct DayFormulas {
    /// For joining and for splitting.
    pub plans: [Formulas; 2],
    /// The multiplier's mean and variance.
    pub multiplier: [Exact; 2],
}

/// All that is known of one venture.
pub struct Record {
    pub venture: Venture,
    pub sample: Sample,
    pub theory: Option<Theory>,
    blocks: Blocks,
    handed_out: u64,
}

pub struct Tally {
    /// By [`Venture::index`]. A single day has only the first goal's.
    pub records: Vec<Record>,
    pub formulas: Option<Box<DayFormulas>>,
    /// The inner `None` here and below means that it is past the budget.
    pub outlooks: Option<Option<Box<[Outlook; 2]>>>,
    pub grouping: Option<Option<Exact>>,
    /// The exact tasks not yet handed out, the most urgent last.
    exact_tasks: Vec<Task>,
}

impl Record {
    pub fn is_out_of_reach(&self) -> bool {
        self.theory.as_ref().is_some_and(|theory| theory.exact.is_none())
    }

    /// Without its solution, the best plan has no policy to simulate.
    pub fn is_unknowable(&self) -> bool {
        self.venture.plan == Plan::Best && self.is_out_of_reach()
    }

    fn can_simulate(&self) -> bool {
        self.venture.plan != Plan::Best || (self.theory.is_some() && !self.is_out_of_reach())
    }
}

impl Tally {
    /// On a trip of one day, every goal is the first.
    pub fn record(&self, goal: Goal, plan: Plan) -> &Record {
        self.records.get(Venture { goal, plan }.index()).unwrap_or(&self.records[plan as usize])
    }
}

impl MoneyDice {
    fn game(&self, plan: Plan) -> &Game {
        &self.games[usize::from(plan != Plan::Joined)]
    }

    fn marks(&self) -> &Marks {
        self.marks.get_or_init(|| Marks::new(&self.games))
    }

    fn best(&self, venture: Venture) -> Option<&Solution> {
        let solve = || backward::solve(self.game(Plan::Best), venture);
        (venture.plan == Plan::Best).then(|| self.best[venture.goal as usize].get_or_init(solve).as_ref())?
    }

    fn simulate(&self, venture: Venture, block: Block) -> Sample {
        let one_by_one = Policy::default();
        let is_charted = venture.goal == Goal::Reach && venture.plan != Plan::Best && !self.figures_only;
        let kernel = Kernel {
            game: self.game(venture.plan),
            policy: self.best(venture).map_or(&one_by_one, |best| &best.policy),
            goal: venture.goal,
            marks: if is_charted { &self.marks().sums } else { &[] },
        };
        kernel.simulate(&mut Stream::new(self.seed, [venture.index() as u64, 0, block.index]), block.trials)
    }

    fn solve(&self, venture: Venture) -> Theory {
        let (game, chooses) = (self.game(venture.plan), venture.plan == Plan::Best);
        let fixed = if chooses { None } else { backward::solve(game, venture) };
        let Some(Solution { value, policy }) = fixed.as_ref().or(self.best(venture)) else {
            return Theory::default();
        };
        let mut theory = Theory { exact: Some(value.into()), ..Theory::default() };
        if !self.figures_only && (chooses || venture.goal != Goal::Reach) {
            let visit = &mut |moment: forward::Moment| {
                if chooses {
                    theory.advice.record(game, policy, moment);
                }
            };
            match (Walk { game, policy, budget: Budget(forward::STEPS), visit }).trip(venture.goal) {
                Some(nights) => theory.nights = nights,
                None => theory.advice.is_cut = chooses,
            }
        }
        theory
    }

    fn outlooks(&self) -> Option<Box<[Outlook; 2]>> {
        let [joined, split] = &self.games;
        Some(Box::new([Outlook::new(joined, self.marks())?, Outlook::new(split, self.marks())?]))
    }
}

impl Experiment for MoneyDice {
    type Task = Task;
    type Outcome = Outcome;
    type Tally = Tally;

    fn new(values: &Values) -> Result<Self, Refusal> {
        let (game, trials) = (Game::new(values)?, values.count("trials"));
        let most = MOST_THROWS / (game.stakes() * game.days) as u64;
        if trials > most {
            return Err(Refusal::new(Message::new("money.too-much-work").count("most", most)).at("trials"));
        }
        Ok(Self {
            games: [game.joined(), game],
            seed: values.seed(),
            trials,
            figures_only: values.figures_only,
            marks: OnceCell::new(),
            best: Default::default(),
        })
    }

    fn tally(&self) -> Tally {
        let game = self.game(Plan::Split);
        let goals = &Goal::ALL[..if game.days == 1 { 1 } else { Goal::ALL.len() }];
        let ventures = goals.iter().flat_map(|goal| Plan::ALL.map(|plan| Venture { goal: *goal, plan }));
        let record = |venture: Venture| {
            let blocks = Blocks::new(self.trials, kernel::block_size(self.game(venture.plan), venture.goal));
            Record { venture, sample: Sample::default(), theory: None, blocks, handed_out: 0 }
        };
        let mut exact_tasks: Vec<Task> = ventures.clone().rev().map(Task::Solve).collect();
        exact_tasks.extend((game.stakes() <= MOST_STAKES_TO_GROUP).then_some(Task::Grouping));
        exact_tasks.extend((!self.figures_only).then_some(Task::Outlooks));
        exact_tasks.push(Task::Formulas);
        Tally { records: ventures.map(record).collect(), formulas: None, outlooks: None, grouping: None, exact_tasks }
    }

    /// A first block of each venture comes before the exact tasks, which can be long.
    fn next_task(&self, tally: &mut Tally) -> Option<Task> {
        let open = tally.records.iter_mut().filter(|record| record.can_simulate() && record.handed_out < self.trials);
        match open.min_by_key(|record| record.handed_out) {
            Some(record) if record.handed_out == 0 || tally.exact_tasks.is_empty() => {
                let block = record.blocks.next()?;
                record.handed_out += block.trials;
                Some(Task::Simulate(record.venture, block))
            }
            _ => tally.exact_tasks.pop(),
        }
    }

    fn work(&self, task: Task) -> Outcome {
        let game = self.game(Plan::Split);
        match task {
            Task::Simulate(venture, block) => Outcome::Simulated(venture, self.simulate(venture, block)),
            Task::Solve(venture) => Outcome::Solved(venture, self.solve(venture)),
            Task::Formulas => {
                let plans = self.games.each_ref().map(Formulas::of);
                Outcome::Formulas(Box::new(DayFormulas { plans, multiplier: formulas::multiplier(game) }))
            }
            Task::Outlooks => Outcome::Outlooks(self.outlooks()),
            Task::Grouping => Outcome::Grouping(backward::best_grouping(game).as_ref().map(Exact::from)),
        }
    }

    fn absorb(&self, tally: &mut Tally, outcome: Outcome) {
        match outcome {
            Outcome::Simulated(venture, sample) => tally.records[venture.index()].sample.merge(&sample),
            Outcome::Solved(venture, theory) => tally.records[venture.index()].theory = Some(theory),
            Outcome::Formulas(formulas) => tally.formulas = Some(formulas),
            Outcome::Outlooks(outlooks) => tally.outlooks = Some(outlooks),
            Outcome::Grouping(exact) => tally.grouping = Some(exact),
        }
    }

    fn progress(&self, tally: &Tally) -> f64 {
        let (mut done, mut all) = (0.0, 0.0);
        for Record { venture, sample, .. } in tally.records.iter().filter(|record| !record.is_unknowable()) {
            // Blocks take about as long as each other.
            let size = kernel::block_size(self.game(venture.plan), venture.goal) as f64;
            done += sample.moments.count() as f64 / size;
            all += self.trials as f64 / size;
        }
        done / all
    }

    fn findings(&self, tally: &Tally) -> Findings {
        let game = self.game(Plan::Split);
        let figures = figures::all(game, tally);
        let mut findings = Findings { notes: verdict::notes(game, tally), ..Findings::default() };
        if !self.figures_only {
            findings.summary = verdict::summary(game, &figures);
            findings.charts = charts::all(game, self.marks(), tally);
            findings.tables = figures::tables(game, tally, &figures);
        }
        Findings { figures, ..findings }
    }
}
