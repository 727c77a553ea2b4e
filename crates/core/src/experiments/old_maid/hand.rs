//! A hand with its pairs gone holds each rank once or not at all, so it is a set of bits.

use std::hint::select_unpredictable;

use super::deck::{Card, MOST_CARDS};

pub trait Hand: Copy {
    const EMPTY: Self;

    /// Takes a card in, unless its rank is held: then that one leaves, given away or as half of a pair.
    fn toggle(&mut self, card: Card);

    /// Toggles each card of another hand.
    fn toggle_all(&mut self, other: &Self);

    fn holds(&self, card: Card) -> bool;

    fn is_empty(&self) -> bool;

    fn size(&self) -> u32;

    /// The card at `place`, from 0, with the hand in order of rank.
    fn nth(&self, place: u32) -> Card;
}

/// For the joker and up to 31 ranks.
pub type SmallHand = u32;

/// For any deck.
pub type LargeHand = [SmallHand; (MOST_CARDS / 2 + 1).div_ceil(32)];

/// The positions of each byte's set bits.
static SET_BITS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut place) = (byte as u8, 0);
        while rest != 0 {
            table[byte][place] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            place += 1;
        }
        byte += 1;
    }
    table
};

impl Hand for SmallHand {
    const EMPTY: Self = 0;

    #[inline]
    fn toggle(&mut self, card: Card) {
        *self ^= 1 << card;
    }

    #[inline]
    fn toggle_all(&mut self, other: &Self) {
        *self ^= other;
    }

    #[inline]
    fn holds(&self, card: Card) -> bool {
        self >> card & 1 == 1
    }

    #[inline]
    fn is_empty(&self) -> bool {
        *self == 0
    }

    #[inline]
    fn size(&self) -> u32 {
        self.count_ones()
    }

    /// Finds the byte that holds the card without a branch, which a random place would mispredict.
    #[inline]
    fn nth(&self, place: u32) -> Card {
        // For the byte that starts at this bit: whether the card is that far in, and the bit
        // packed with the number of cards before it.
        let byte_at = |bit: u32| {
            let before = (self & ((1 << bit) - 1)).count_ones();
            (place >= before, bit << 8 | before)
        };
        let (second, third, fourth) = (byte_at(8), byte_at(16), byte_at(24));
        let low = select_unpredictable(second.0, second.1, 0);
        let high = select_unpredictable(fourth.0, fourth.1, third.1);
        let found = select_unpredictable(third.0, high, low);
        let bit = found >> 8;
        let within = SET_BITS[usize::from((self >> bit) as u8)][place.wrapping_sub(found) as usize % 8];
        bit as Card + Card::from(within)
    }
}

impl Hand for LargeHand {
    const EMPTY: Self = [0; _];

    fn toggle(&mut self, card: Card) {
        self[usize::from(card / 32)].toggle(card % 32);
    }

    fn toggle_all(&mut self, other: &Self) {
        self.iter_mut().zip(other).for_each(|(part, other)| *part ^= other);
    }

    fn holds(&self, card: Card) -> bool {
        self[usize::from(card / 32)].holds(card % 32)
    }

    fn is_empty(&self) -> bool {
        self.iter().all(|part| *part == 0)
    }

    fn size(&self) -> u32 {
        self.iter().map(Hand::size).sum()
    }

    fn nth(&self, mut place: u32) -> Card {
        let mut part = 0;
        while place >= self[part].size() {
            place -= self[part].size();
            part += 1;
        }
        32 * part as Card + self[part].nth(place)
    }
}
