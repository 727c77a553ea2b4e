//! The exact law of a sum of rolls, and the odds between two such sums.

use std::cmp::Ordering;

use dashu_base::Gcd;
use dashu_int::UBig;

use super::die::{Die, Face, tallied};
use crate::fraction::{Fraction, ratio};

/// Only the sums that can come up are kept, so the size of a face costs nothing.
#[derive(Clone, Debug)]
pub struct Law {
    /// Each sum, ascending, with the number of ways to it out of `total`.
    pub ways: Vec<(Face, UBig)>,
    pub total: UBig,
}

/// The chances that one side's sum is the larger, the same, and the smaller.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub win: Fraction,
    pub draw: Fraction,
    pub loss: Fraction,
}

impl Law {
    /// The sum of no rolls.
    pub fn of_nothing() -> Self {
        Self { ways: vec![(0, UBig::ONE)], total: UBig::ONE }
    }

    pub fn add_roll(&mut self, die: &Die) {
        for part in &die.parts {
            let faces = tallied(part);
            let common = faces.iter().fold(0, |common, (_, copies)| copies.gcd(common));
            let mut ways = Vec::new();
            for (face, copies) in faces {
                ways = self.merged_into(ways, face, copies / common);
            }
            self.ways = ways;
            self.total *= part.len() as u32 / common;
        }
    }

    /// `others`, and these ways followed by a face that is there `copies` times.
    fn merged_into(&self, others: Vec<(Face, UBig)>, face: Face, copies: u32) -> Vec<(Face, UBig)> {
        let mut merged = Vec::with_capacity(others.len().max(self.ways.len()) + 1);
        let mut others = others.into_iter().peekable();
        for (sum, ways) in &self.ways {
            let sum = sum + face;
            while let Some(lower) = others.next_if(|(other, _)| *other < sum) {
                merged.push(lower);
            }
            let known = others.next_if(|(other, _)| *other == sum).map_or(UBig::ZERO, |(_, known)| known);
            merged.push((sum, if copies == 1 { known + ways } else { known + ways * copies }));
        }
        merged.extend(others);
        merged
    }

    pub fn against(&self, other: &Self) -> Odds {
        let (mut wins, mut draws, mut ways_below) = (UBig::ZERO, UBig::ZERO, UBig::ZERO);
        let mut theirs = other.ways.iter().peekable();
        for (sum, ways) in &self.ways {
            while let Some((_, lower)) = theirs.next_if(|(their_sum, _)| their_sum < sum) {
                ways_below += lower;
            }
            wins += ways * &ways_below;
            if let Some((_, level)) = theirs.peek().filter(|(their_sum, _)| their_sum == sum) {
                draws += ways * level;
            }
        }
        let total = &self.total * &other.total;
        let losses = &total - &wins - &draws;
        Odds { win: ratio(wins, total.clone()), draw: ratio(draws, total.clone()), loss: ratio(losses, total) }
    }
}

impl Odds {
    /// The same duel from the other side.
    pub fn reversed(&self) -> Self {
        Self { win: self.loss.clone(), draw: self.draw.clone(), loss: self.win.clone() }
    }

    /// `Greater` where this side beats the other: it wins more often than it loses.
    pub fn lead(&self) -> Ordering {
        self.win.cmp(&self.loss)
    }
}
