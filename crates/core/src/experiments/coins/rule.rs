//! What passes between two players, and what the tax takes.

use crate::fraction::{Fraction, to_float};

/// Whole coins under [`Rule::Coin`]; otherwise grains, so that wealth is conserved exactly.
pub type Balance = i64;
/// A player, from 0.
pub type Seat = usize;

pub const GRAINS_PER_COIN: Balance = 1_000_000;

#[derive(Clone, Copy)]
pub enum Rule {
    /// One coin moves, unless the giver is at the `floor`.
    Coin { floor: Balance },
    /// Each keeps a share, and the rest is pooled and cut at a random point.
    Pool { saving: Share },
    /// The giver loses a share of the poorer one's wealth. Who gives is already a fair toss.
    YardSale { bet: Share },
}

impl Rule {
    /// What the giver hands over. After a cut of the pool it may be negative.
    #[inline]
    pub fn payment(self, giver: Balance, receiver: Balance, cut: Share) -> Balance {
        match self {
            Self::Coin { floor } => Balance::from(giver > floor),
            Self::Pool { saving } => {
                let (given, matched) = (giver - saving.of(giver), receiver - saving.of(receiver));
                given - cut.of(given + matched)
            }
            Self::YardSale { bet } => bet.of(giver.min(receiver)),
        }
    }
}

/// From 0 to 1, in steps of 2⁻³².
#[derive(Clone, Copy)]
pub struct Share(u64);

impl Share {
    /// Rounds up, as [`Share::of`] rounds down: a fifth of 100 is then 20.
    pub fn new(share: &Fraction) -> Self {
        Self(libm::ceil(to_float(share) * (1u64 << 32) as f64) as u64)
    }

    pub fn random(word: u32) -> Self {
        Self(word.into())
    }

    /// That share of an amount that is not negative. It multiplies by halves, as wasm has no 128-bit product.
    #[inline]
    pub fn of(self, amount: Balance) -> Balance {
        let (high, low) = (amount as u64 >> 32, u64::from(amount as u32));
        (high * self.0 + ((low * self.0) >> 32)) as Balance
    }
}

/// Collects `tax` of each balance and hands it back equally. The odd grains go round from seat `first`.
pub fn redistribute(balances: &mut [Balance], tax: Share, first: Seat) {
    let mut collected = 0;
    for balance in balances.iter_mut() {
        let due = tax.of(*balance);
        *balance -= due;
        collected += due;
    }
    let players = balances.len() as Balance;
    let (each, odd) = (collected / players, collected % players);
    let (before, after) = balances.split_at_mut(first);
    for (balance, place) in after.iter_mut().chain(before).zip(0..) {
        *balance += each + Balance::from(place < odd);
    }
}
