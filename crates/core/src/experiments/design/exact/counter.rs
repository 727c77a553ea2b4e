//! The die with a given total whose worst lead over some rivals is the largest.
//!
//! Against one rival this is a knapsack, solved by a table. Against several, those tables bound a
//! search through all dice.

use serde::{Deserialize, Serialize};

use crate::dice::{DiceSet, Die, Odds};
use crate::experiments::design::rules::{Faces, MOST_PIPS, spelt};
use crate::fraction::Fraction;
use crate::report::Exact;
use crate::{Message, Refusal, Values};

/// A step is one face weighed against one rival.
const STEPS: u64 = 200_000_000;

/// The chance of a win less that of a loss, summed over faces, in units of 1/[`Counter::ways`].
type Lead = i64;

pub struct Counter {
    pub rivals: DiceSet,
    faces: usize,
    /// What a face shows at the least. The search counts only the pips above it.
    lowest: u8,
    spare_pips: usize,
    most_on_a_face: usize,
    ways: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Answer {
    pub faces: Faces,
    pub is_proved: bool,
    /// The smallest of its leads.
    pub edge: Exact,
    /// Its chances of a win, a draw and a loss against each rival.
    pub odds: Vec<[Exact; 3]>,
}

/// What faces can gain against one rival, or against all of them on average.
struct Knapsack {
    /// The lead of a face with so many spare pips.
    of_face: Vec<Lead>,
    /// The largest lead of so many faces with so many spare pips in all.
    best: Vec<Vec<Lead>>,
    /// How many rivals are added up in it.
    rivals: Lead,
}

struct BranchAndBound {
    knapsacks: Vec<Knapsack>,
    chosen: Vec<usize>,
    best: (Lead, Vec<usize>),
    steps_left: u64,
}

impl Counter {
    pub fn new(values: &Values) -> Result<Self, Refusal> {
        let rivals = DiceSet::read(values.text("die"));
        let (faces, total, lowest) = (values.count("faces"), values.count("total"), values.count("lowest"));
        let pips = values.count_or_word("pips").unwrap_or(MOST_PIPS as u64);
        if !(faces * lowest..=faces * pips).contains(&total) {
            let cause = Message::new("design.bad-total").count("least", faces * lowest).count("most", faces * pips);
            return Err(Refusal::new(cause).at("total"));
        }
        let ways = rivals.common_ways().ok_or_else(|| Refusal::new(Message::new("design.too-many-ways")).at("die"))?;
        let spare_pips = (total - faces * lowest) as usize;
        let most_on_a_face = spare_pips.min((pips - lowest) as usize);
        Ok(Self { rivals, faces: faces as usize, lowest: lowest as u8, spare_pips, most_on_a_face, ways })
    }

    pub fn solve(&self) -> Answer {
        let odds: Vec<Vec<Odds>> = self.rivals.dice().iter().map(|rival| self.odds_of_each_face(rival)).collect();
        let lead = |odds: &Odds| {
            let lead = (&odds.win - &odds.loss) * Fraction::from(self.ways);
            Lead::try_from(lead.numerator()).expect("a lead is at most the number of ways")
        };
        let mut knapsacks: Vec<Knapsack> =
            odds.iter().map(|odds| self.knapsack(odds.iter().map(lead).collect(), 1)).collect();
        let summed = (0..=self.most_on_a_face).map(|face| knapsacks.iter().map(|rival| rival.of_face[face]).sum());
        knapsacks.insert(0, self.knapsack(summed.collect(), odds.len() as Lead));
        let leads = vec![0; knapsacks.len()];
        let mut search =
            BranchAndBound { knapsacks, chosen: Vec::new(), best: (Lead::MIN, Vec::new()), steps_left: STEPS };
        search.choose_greedily(self, leads.clone());
        let is_proved = search.choose(&leads, self.faces, self.spare_pips, self.most_on_a_face).is_some();
        let (edge, chosen) = search.best;
        let mean = |odds: &[Odds], part: fn(&Odds) -> &Fraction| {
            let sum = chosen.iter().fold(Fraction::ZERO, |sum, face| sum + part(&odds[*face]));
            Exact::from(&(sum / Fraction::from(self.faces)))
        };
        Answer {
            faces: chosen.iter().map(|face| *face as u8 + self.lowest).collect(),
            is_proved,
            edge: Exact::from(&crate::fraction::ratio(edge, self.ways * self.faces as u64)),
            odds: odds
                .iter()
                .map(|all| [mean(all, |o| &o.win), mean(all, |o| &o.draw), mean(all, |o| &o.loss)])
                .collect(),
        }
    }

    /// The rivals, and after them the answer.
    pub fn with(&self, answer: &Answer) -> String {
        format!("{}\n{}", self.rivals.text(), spelt(&answer.faces))
    }

    fn odds_of_each_face(&self, rival: &Die) -> Vec<Odds> {
        let law = rival.law(1);
        let against = |spare: usize| self.rivals.certain(spare as u8 + self.lowest).against(&law);
        (0..=self.most_on_a_face).map(against).collect()
    }

    fn knapsack(&self, of_face: Vec<Lead>, rivals: Lead) -> Knapsack {
        let mut best = vec![vec![0]];
        for faces in 1..self.faces {
            let fewer = &best[faces - 1];
            let with = |pips: usize| {
                let faces = pips.saturating_sub(fewer.len() - 1)..=pips.min(self.most_on_a_face);
                faces.map(|face| of_face[face] + fewer[pips - face]).max().expect("the faces can hold the pips")
            };
            best.push((0..=self.spare_pips.min(faces * self.most_on_a_face)).map(with).collect());
        }
        Knapsack { of_face, best, rivals }
    }
}

impl BranchAndBound {
    /// The most that the worst lead can be if `face` is next, with `faces` and `pips` left after it.
    /// `None` where those faces can't hold the pips.
    fn bound(&self, leads: &[Lead], face: usize, faces: usize, pips: usize) -> Option<Lead> {
        let bound = |(knapsack, lead): (&Knapsack, &Lead)| {
            let sum = lead + knapsack.of_face[face] + knapsack.best[faces].get(pips)?;
            Some(if knapsack.rivals == 1 { sum } else { sum.div_euclid(knapsack.rivals) })
        };
        self.knapsacks.iter().zip(leads).map(bound).min()?
    }

    fn after(&self, leads: &[Lead], face: usize) -> Vec<Lead> {
        self.knapsacks.iter().zip(leads).map(|(knapsack, lead)| lead + knapsack.of_face[face]).collect()
    }

    /// A good die to start from, and against one rival the best.
    fn choose_greedily(&mut self, counter: &Counter, mut leads: Vec<Lead>) {
        let mut pips = counter.spare_pips;
        for faces in (0..counter.faces).rev() {
            let bounds = (0..=pips.min(counter.most_on_a_face))
                .filter_map(|face| Some((self.bound(&leads, face, faces, pips - face)?, face)));
            let (bound, face) = bounds.max().expect("the faces can hold the pips");
            leads = self.after(&leads, face);
            pips -= face;
            self.best.0 = bound;
            self.best.1.push(face);
        }
    }

    /// Tries each way to put `pips` on `faces` of at most `most`, largest first. `None` where the budget ran out.
    fn choose(&mut self, leads: &[Lead], faces: usize, pips: usize, most: usize) -> Option<()> {
        const STEPS_A_FACE: u64 = 20;
        for face in pips.div_ceil(faces)..=most.min(pips) {
            self.steps_left = self.steps_left.checked_sub(STEPS_A_FACE + leads.len() as u64)?;
            let Some(bound) = self.bound(leads, face, faces - 1, pips - face).filter(|bound| *bound > self.best.0)
            else {
                continue;
            };
            self.chosen.push(face);
            if faces == 1 {
                self.best = (bound, self.chosen.clone());
            } else {
                self.choose(&self.after(leads, face), faces - 1, pips - face, face)?;
            }
            self.chosen.pop();
        }
        Some(())
    }
}
