//! Simulates duels between two dice.

use super::record::Results;
use crate::dice::{Die, Face, Ties};
use crate::random::Stream;

/// Dice are thrown together as one larger die, up to this many sides.
const MOST_SIDES: usize = 4096;
/// So many duels are thrown side by side.
const BATCH: usize = 1024;

/// Some dice thrown as one, `times` in each duel.
struct Handful {
    /// For each way that they can fall, what they add to the first die's lead.
    leads: Vec<Face>,
    times: u32,
}

pub struct Thrower {
    handfuls: Vec<Handful>,
    ties: Ties,
}

impl Thrower {
    /// `first` is the die that comes earlier in the set.
    pub fn new(first: &Die, second: &Die, rolls: u32, ties: Ties) -> Self {
        let against = second.parts.iter().map(|part| part.iter().map(|face| -face).collect());
        let mut one_roll: Vec<Vec<Face>> = Vec::new();
        for part in first.parts.iter().cloned().chain(against) {
            match one_roll.last_mut() {
                Some(leads) if leads.len() * part.len() <= MOST_SIDES => *leads = together(leads, &part),
                _ => one_roll.push(part),
            }
        }
        let mut handfuls = Vec::new();
        for leads in one_roll {
            let mut several = vec![vec![0], leads];
            let mut most = 1;
            while most < rolls as usize && several[most].len() * several[1].len() <= MOST_SIDES {
                several.push(together(&several[most], &several[1]));
                most += 1;
            }
            handfuls.push(Handful { leads: several.swap_remove(most), times: rolls / most as u32 });
            if let left_over @ 1.. = rolls as usize % most {
                handfuls.push(Handful { leads: several.swap_remove(left_over), times: 1 });
            }
        }
        Self { handfuls, ties: if ties == Ties::Reroll && first.always_ties(second) { Ties::Draw } else { ties } }
    }

    pub fn duels(&self, duels: u64, stream: &mut Stream) -> Results {
        let mut results = self.throw(duels, stream);
        while results.draws > 0 && self.ties != Ties::Draw {
            let tied = std::mem::take(&mut results.draws);
            match self.ties {
                Ties::First => results.wins += tied,
                _ => results = results.plus(self.throw(tied, stream)),
            }
        }
        results
    }

    fn throw(&self, duels: u64, stream: &mut Stream) -> Results {
        let mut results = Results::default();
        let mut score = |lead: Face, times: u64| {
            results.wins += u64::from(lead > 0) * times;
            results.losses += u64::from(lead < 0) * times;
        };
        match &self.handfuls[..] {
            // Where one throw settles a duel, count how each fell and score each way once.
            [Handful { leads, times: 1 }] if duels > leads.len() as u64 => {
                let mut counts = vec![0; leads.len()];
                stream.count_rolls(duels, &mut counts);
                leads.iter().zip(counts).for_each(|(lead, times)| score(*lead, times));
            }
            _ => {
                let mut leads = Vec::new();
                for done in (0..duels).step_by(BATCH) {
                    leads.clear();
                    leads.resize((duels - done).min(BATCH as u64) as usize, 0);
                    self.add_throws(&mut leads, stream);
                    leads.iter().for_each(|lead| score(*lead, 1));
                }
            }
        }
        Results { draws: duels - results.wins - results.losses, ..results }
    }

    fn add_throws(&self, leads: &mut [Face], stream: &mut Stream) {
        let sides = &mut [0; BATCH][..leads.len()];
        for handful in &self.handfuls {
            for _ in 0..handful.times {
                stream.rolls(handful.leads.len() as u16, sides);
                for (lead, side) in leads.iter_mut().zip(&*sides) {
                    *lead += handful.leads[usize::from(*side)];
                }
            }
        }
    }
}

fn together(one: &[Face], other: &[Face]) -> Vec<Face> {
    one.iter().flat_map(|face| other.iter().map(move |more| face + more)).collect()
}
