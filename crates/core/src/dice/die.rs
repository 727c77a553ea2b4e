//! One die, ready to be thrown or solved.

use super::law::{Face, Law, tallied};
use super::spelling::Spelling;
use crate::fraction::Fraction;
use crate::random::Stream;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Die {
    pub spelling: Spelling,
    /// A roll adds up one face of each part. Only a sum such as `2d6` has several.
    pub parts: Vec<Vec<Face>>,
}

impl Die {
    /// `None` where a roll, counted in units of 1/`scale`, could pass `largest`.
    pub(super) fn new(spelling: Spelling, scale: &Fraction, largest: u128) -> Option<Self> {
        let mut parts = Vec::new();
        let mut room = largest;
        for part in &spelling.parts {
            let in_units = |face: &Fraction| Face::try_from((face * scale).numerator()).ok();
            let faces: Vec<Face> = part.iter().map(in_units).collect::<Option<_>>()?;
            room = room.checked_sub(faces.iter().map(|face| face.unsigned_abs()).max()?)?;
            parts.push(faces);
        }
        Some(Self { spelling, parts })
    }

    /// The law of the sum of `rolls` rolls.
    pub fn law(&self, rolls: u32) -> Law {
        let mut law = Law::of_nothing();
        if rolls > 0 {
            law.add_roll(&self.parts);
        }
        law.repeated(rolls).unwrap_or_else(|| {
            (1..rolls).for_each(|_| law.add_roll(&self.parts));
            law
        })
    }

    pub(crate) fn roll(&self, stream: &mut Stream) -> Face {
        self.parts.iter().map(|part| part[stream.below(part.len() as u32) as usize]).sum()
    }

    /// No sum of its rolls comes up more often than this, so no duel with it is tied more often.
    pub(crate) fn likeliest(&self) -> f64 {
        let commonest = |part: &Vec<Face>| tallied(part).iter().map(|(_, copies)| *copies).max().unwrap_or(0);
        self.parts.iter().map(|part| f64::from(commonest(part)) / part.len() as f64).fold(1.0, f64::min)
    }

    /// Whether both can show only one number, and it is the same.
    pub(crate) fn always_ties(&self, other: &Self) -> bool {
        let only_roll = |die: &Self| -> Option<Face> {
            die.parts.iter().map(|part| part.iter().all(|face| *face == part[0]).then_some(part[0])).sum()
        };
        only_roll(self).is_some_and(|roll| Some(roll) == only_roll(other))
    }

    /// The faces, ascending, of a die that is not a sum of several.
    pub fn sorted_faces(&self) -> Option<Vec<Face>> {
        let [faces] = &self.parts[..] else { return None };
        let mut sorted = faces.clone();
        sorted.sort_unstable();
        Some(sorted)
    }
}
