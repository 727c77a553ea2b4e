//! Looks for a strong cycle under any brief, by small random changes. It proves nothing.

use std::ops::RangeInclusive;

use super::brief::{Brief, Candidate, Faces, Link, MOST_FACES, Wins};
use crate::random::Stream;

/// Each cooling takes this many changes for every face of the set.
const CHANGES_A_FACE: usize = 400;

struct Annealing<'a> {
    brief: &'a Brief,
    stream: &'a mut Stream,
    dice: Vec<Candidate>,
    /// From each die to the next.
    links: Vec<Link>,
}

/// The strongest cycle that it meets among the `wanted` strengths.
pub fn anneal(brief: &Brief, wanted: RangeInclusive<Wins>, coolings: u32, stream: &mut Stream) -> Option<Vec<Faces>> {
    // Every die starts out the same, so that their sums are equal.
    let start: Faces = (0..brief.faces).map(|_| 1 + stream.below(brief.pips.into()) as u8).collect();
    let start = brief.candidate(&start);
    let links = vec![brief.link(&start, &start); brief.dice];
    let mut state = Annealing { brief, stream, dice: vec![start; brief.dice], links };
    let (mut target, mut best) = (*wanted.start(), None);
    let changes = CHANGES_A_FACE * brief.dice * brief.faces;
    let mut shortfall = state.shortfall(target);
    for step in 0..coolings as usize * changes {
        let heat = 0.1 + 0.12 * brief.faces as f64 * (1.0 - (step % changes) as f64 / changes as f64);
        shortfall = state.try_change(target, shortfall, heat);
        if shortfall == 0 {
            best = Some(state.dice.iter().map(|die| Faces::from(&die.faces[..brief.faces])).collect());
            target = state.links.iter().map(|link| link.wins).min()? + 1;
            if target > *wanted.end() {
                break;
            }
            shortfall = state.shortfall(target);
        }
    }
    best
}

impl Annealing<'_> {
    fn shortfall(&self, target: Wins) -> u32 {
        let weakness: u32 = self.links.iter().map(|link| link.flaws + target.saturating_sub(link.wins)).sum();
        weakness + self.brief.shared_numbers(&self.dice)
    }

    /// Changes one die, keeps the change if the `heat` allows, and gives the shortfall after that.
    fn try_change(&mut self, target: Wins, shortfall: u32, heat: f64) -> u32 {
        let die = self.below(self.brief.dice);
        let Some(faces) = self.changed(self.dice[die].faces) else { return shortfall };
        let (before, next) = ((die + self.brief.dice - 1) % self.brief.dice, (die + 1) % self.brief.dice);
        let earlier =
            (std::mem::replace(&mut self.dice[die], self.brief.candidate(&faces)), self.links[before], self.links[die]);
        self.links[before] = self.brief.link(&self.dice[before], &self.dice[die]);
        self.links[die] = self.brief.link(&self.dice[die], &self.dice[next]);
        let after = self.shortfall(target);
        if after <= shortfall || self.stream.unit() < libm::exp(-f64::from(after - shortfall) / heat) {
            return after;
        }
        (self.dice[die], self.links[before], self.links[die]) = earlier;
        shortfall
    }

    /// One face, or all that are like it, set anew. Where sums must be equal, another face pays for it.
    fn changed(&mut self, mut faces: [u8; MOST_FACES]) -> Option<[u8; MOST_FACES]> {
        let (count, pips) = (self.brief.faces, i32::from(self.brief.pips));
        let place = self.below(count);
        let old = faces[place];
        let new = match self.below(3) {
            0 => 1 + self.below(pips as usize) as i32,
            1 => i32::from(old) + [-1, 1][self.below(2)],
            _ => faces[self.below(count)].into(),
        };
        let on_the_die = |pips_shown: i32| (1..=pips).contains(&pips_shown).then_some(pips_shown as u8);
        let moves_all = self.below(4) == 0;
        for moved in 0..count {
            if moved == place || (moves_all && faces[moved] == old) {
                faces[moved] = on_the_die(new).filter(|new| *new != old)?;
                if self.brief.equal_sums {
                    let payer = self.below(count);
                    faces[payer] = on_the_die(i32::from(faces[payer]) + i32::from(old) - new)?;
                }
            }
        }
        Some(faces)
    }

    fn below(&mut self, count: usize) -> usize {
        self.stream.below(count as u32) as usize
    }
}
