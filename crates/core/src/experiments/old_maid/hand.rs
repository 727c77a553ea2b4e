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

/// For the joker and up to 15 ranks, as in an ordinary pack.
pub type TinyHand = u16;

/// For the joker and up to 31 ranks.
pub type SmallHand = u32;

/// For any deck.
pub type LargeHand = [SmallHand; (MOST_CARDS / 2 + 1).div_ceil(32)];

/// The positions of each byte's set bits, four bits to a position.
static SET_BITS: [u32; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut place) = (byte as u8, 0);
        while rest != 0 {
            table[byte] |= rest.trailing_zeros() << (4 * place);
            rest &= rest - 1;
            place += 1;
        }
        byte += 1;
    }
    table
};

/// All but `nth`, for a hand that is one integer.
macro_rules! bit_set {
    () => {
        const EMPTY: Self = 0;

        #[inline(always)]
        fn toggle(&mut self, card: Card) {
            *self ^= 1 << card;
        }

        #[inline(always)]
        fn toggle_all(&mut self, other: &Self) {
            *self ^= other;
        }

        #[inline(always)]
        fn holds(&self, card: Card) -> bool {
            self >> card & 1 == 1
        }

        #[inline(always)]
        fn is_empty(&self) -> bool {
            *self == 0
        }

        #[inline(always)]
        fn size(&self) -> u32 {
            self.count_ones()
        }
    };
}

impl Hand for TinyHand {
    bit_set!();

    /// Lists the cards, four bits each, while the place is still being drawn.
    #[inline(always)]
    fn nth(&self, place: u32) -> Card {
        let [low, high] = self.to_le_bytes();
        let high_cards = u64::from(SET_BITS[usize::from(high)] | 0x8888_8888);
        let cards = u64::from(SET_BITS[usize::from(low)]) | high_cards << (4 * low.count_ones());
        (cards >> (4 * place)) as Card % 16
    }
}

impl Hand for SmallHand {
    bit_set!();

    /// Finds the byte that holds the card without a branch, which a random place would mispredict.
    #[inline(always)]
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
        let within = SET_BITS[usize::from((self >> bit) as u8)] >> (place.wrapping_sub(found) % 8 * 4);
        (bit + within % 8) as Card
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
