//! Fisher and Yates's shuffle, with its dice thrown eight at a time.

use super::Stream;
use super::dice::Dice;
use crate::unrolled::eight_times;
use std::array;

/// Shuffles decks of one size. Make it once for a block of games.
pub(crate) struct Shuffler {
    /// The die for each place has a side for every card not yet placed.
    dice: Vec<Dice>,
    cards: u16,
}

impl Shuffler {
    /// A shuffler for decks of this many cards.
    pub(crate) fn new(cards: u16) -> Self {
        let eight_from =
            |place: u16| Dice::new(array::from_fn(|lane| (cards - place).saturating_sub(lane as u16).max(1)));
        Self { dice: (0..cards).step_by(8).map(eight_from).collect(), cards }
    }

    /// Puts uniformly drawn cards, in a uniform order, in at least the first `places` places of
    /// `deck`, whatever order it was in. With `places = deck.len()` that is a whole shuffle; a
    /// deal can leave out the last hand, which is whatever remains.
    #[inline]
    pub(crate) fn shuffle<Card>(&self, stream: &mut Stream, deck: &mut [Card], places: usize) {
        assert_eq!(deck.len(), usize::from(self.cards));
        let mut lanes = stream.lanes;
        for (first, dice) in (0..places).step_by(8).zip(&self.dice) {
            let faces = dice.throw(&mut lanes);
            let rest = &mut deck[first..];
            eight_times!(place => if place < rest.len() {
                rest.swap(place, place + usize::from(faces[place]));
            });
        }
        stream.lanes = lanes;
    }
}
